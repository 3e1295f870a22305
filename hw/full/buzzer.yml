connectors:
  PICO:
    type: Raspberry Pi Pico
    pins: [22, 36, 38]
    pinlabels: [GP17, 3V3, GND]
    show_pincount: false
  BUZZER:
    type: Active buzzer module
    pinlabels: [signal, VCC, GND]
    notes: Has its own transistor, and sounds on high
cables:
  W1: {colors: [YE, RD, BK], length: 0.2}
connections:
  - [PICO: [22, 36, 38], W1: [1-3], BUZZER: [1-3]]
