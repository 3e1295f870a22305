connectors:
  PICO:
    type: Raspberry Pi Pico
    pins: [1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20, 36]
    pinlabels: [GP0, GP1, GP2, GP3, GP4, GP5, GP6, GP7, GP8, GP9, GP10, GP11, GP12, GP13, GP14, GP15, 3V3]
    show_pincount: false
  MATRIX:
    type: Terminal strip
    pinlabels: [row 1, row 2, row 3, row 4, seat row 1, seat row 2, seat row 3, seat row 4,
                column 1, column 2, column 3, column 4, column 5, column 6, column 7, column 8, pull-ups]
    notes: |-
      10 kohm from "pull-ups" to each column.
      Keypad and seats share the columns.
      Each switch: column, switch, diode, row,
      with the diode's band towards the row.
cables:
  W1: {wirecount: 17, color_code: IEC, length: 0.2}
connections:
  - [PICO: [1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20, 36], W1: [1-17], MATRIX: [1-17]]
