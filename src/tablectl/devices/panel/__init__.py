"""The Pico panel: keypad, seat buttons, seat lights and buzzer, over one USB cable."""
