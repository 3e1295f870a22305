connectors:
  PI:
    type: Pi header
    pins: [12, 16, 18, 22, 24, 26, 32, 36, 38, 40, 39]
    pinlabels: [GPIO 18, GPIO 23, GPIO 24, GPIO 25, GPIO 8, GPIO 7, GPIO 12, GPIO 16, GPIO 20, GPIO 21, GND]
    show_pincount: false
  LEDS:
    type: Resistor board
    pinlabels: [seat 1, seat 2, seat 3, seat 4, seat 5, seat 6, seat 7, seat 8, seat 9, seat 10, cathodes]
    notes: |-
      Each seat: 470 ohm, then the LED's long leg.
      Every short leg returns to "cathodes".
cables:
  W1: {wirecount: 11, colors: [BN, RD, OG, YE, GN, BU, VT, GY, WH, PK, BK], length: 0.2}
connections:
  - [PI: [12, 16, 18, 22, 24, 26, 32, 36, 38, 40, 39], W1: [1-11], LEDS: [1-11]]
