connectors:
  UART:
    type: USB-UART, 3.3 V logic
    pinlabels: [5V, GND, TXD, RXD]
    notes: |-
      Make two: /dev/tablectl/shoe
      and /dev/tablectl/muck
  PN532:
    type: PN532 module
    pinlabels: [VCC, GND, RXD, TXD]
    notes: |-
      Both mode switches off (HSU).
      Go by the printed labels.
cables:
  W1: {colors: [RD, BK, GN, WH], length: 0.3}
connections:
  - [UART: [1-4], W1: [1-4], PN532: [1-4]]
