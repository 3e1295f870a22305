connectors:
  PICO:
    type: Raspberry Pi Pico
    pins: [21, 23]
    pinlabels: [GP16, GND]
    show_pincount: false
  SUPPLY:
    type: 5 V 4 A supply
    pinlabels: [5V, GND]
    notes: 3 A fuse in the 5V lead
  SHIFTER:
    type: 74AHCT125
    pins: [2, 3, 1, 7, 14]
    pinlabels: [1A, 1Y, 1OE, GND, VCC]
    show_pincount: false
    notes: |-
      100 nF across 14 and 7.
      Ground 4, 5, 9, 10, 12, 13.
  STRIP:
    type: WS2812B, seat 1
    pinlabels: [DIN, GND, 5V]
    notes: |-
      330 ohm in series with DIN.
      1000 uF across 5V and GND.
      DOUT goes to the next seat.
cables:
  W1: {colors: [GN, BK]}
  W2: {colors: [BK, BK, RD]}
  W3: {colors: [GN]}
  W4: {colors: [BK, RD], gauge: 20 AWG}
connections:
  - [PICO: [21, 23], W1: [1, 2], SHIFTER: [2, 7]]
  - [SUPPLY: [2, 2, 1], W2: [1-3], SHIFTER: [1, 7, 14]]
  - [SHIFTER: [3], W3: [1], STRIP: [1]]
  - [SUPPLY: [2, 1], W4: [1, 2], STRIP: [2, 3]]
