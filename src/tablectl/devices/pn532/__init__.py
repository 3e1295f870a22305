"""Readers built on the PN532 chip: a bare board on a serial port, and the ACR122U on USB."""
