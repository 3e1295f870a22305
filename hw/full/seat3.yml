connectors:
  MATRIX:
    type: Terminal strip
    pins: [15, 5, 16, 9, 6]
    pinlabels: [column 7, seat row 1, column 8, column 1, seat row 2]
    show_pincount: false
  SEAT:
    type: Seat 3's buttons
    pinlabels: [fold switch, fold band, call switch, call band, floor switch, floor band]
    notes: |-
      Each button has a 1N4148 in series.
      "band" is that diode's cathode.
cables:
  W1: {type: Stranded Cat 5e, colors: [OG, WHOG, GN, WHGN, BU, WHBU], length: 2.5}
connections:
  - [MATRIX: [15, 5, 16, 5, 9, 6], W1: [1-6], SEAT: [1-6]]
