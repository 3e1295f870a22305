import world


class NeoPixel:
    def __init__(self, pin, count):
        self._pixels = [(0, 0, 0)] * count

    def __setitem__(self, place, colour):
        self._pixels[place] = colour

    def write(self):
        world.pixels = list(self._pixels)
