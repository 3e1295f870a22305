connectors:
  PI:
    type: Pi header
    pins: [29, 31, 33, 35, 7, 11, 13, 15, 19, 21, 23, 37]
    pinlabels: [GPIO 5, GPIO 6, GPIO 13, GPIO 19,
                GPIO 4, GPIO 17, GPIO 27, GPIO 22, GPIO 10, GPIO 9, GPIO 11, GPIO 26]
    show_pincount: false
  KEYPAD:
    type: 4 x 8 switches
    pinlabels: [row 1, row 2, row 3, row 4,
                column 1, column 2, column 3, column 4, column 5, column 6, column 7, column 8]
    notes: Row 1 at the top, column 1 at the left
cables:
  W1: {wirecount: 12, color_code: IEC, length: 1}
connections:
  - [PI: [29, 31, 33, 35, 7, 11, 13, 15, 19, 21, 23, 37], W1: [1-12], KEYPAD: [1-12]]
