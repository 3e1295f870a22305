connectors:
  PI:
    type: Pi 4 header
    pins: [1, 3, 5, 9]
    pinlabels: [3V3, GPIO 2, GPIO 3, GND]
    show_pincount: false
  RTC:
    type: DS3231 module
    pinlabels: [VCC, SDA, SCL, GND]
    notes: Go by the printed labels
cables:
  W1: {colors: [RD, BU, YE, BK], length: 0.1}
connections:
  - [PI: [1, 3, 5, 9], W1: [1-4], RTC: [1-4]]
