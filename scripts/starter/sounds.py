"""Each sound of the starter library, as layers: an attack, a body and a tail."""

from synth import Take, Wave, master, mix

QUIET, FIRM, LOUD = 0.3, 0.45, 0.62


def thump(take: Take, high: float, low: float, decay: float) -> Wave:
    return take.tone([(0, high), (decay, low)], (1, 0.25)) * take.strike(decay)


def fire_cast() -> Wave:
    t = Take(1.0, 1)
    rush = t.air([(0, 220), (0.14, 1100), (1, 320)], 1.2) * t.strike(0.3, attack=0.05)
    roar = t.air([(0, 130)], 1) * t.strike(0.4, attack=0.03) * (0.4 + t.flutter(28))
    embers = t.crackle([(0, 70), (1, 10)], 3200)
    dry = rush + roar * 0.7 + embers * 0.3 + thump(t, 130, 60, 0.07) * 0.4
    return master(t.room(dry, 0.15, 0.2), FIRM)


def fire_hit() -> Wave:
    t = Take(1.8, 2)
    blast = t.air([(0, 2200), (0.12, 520), (1.2, 130)], 1.6) * t.strike(0.24)
    rumble = t.air([(0, 110), (1.5, 60)], 1) * t.strike(0.5, attack=0.02) * (0.5 + t.flutter(18))
    embers = t.crackle([(0, 90), (0.5, 40), (1.6, 4)], 2800) * t.strike(0.9)
    return master(t.room(blast + rumble * 0.5 + embers * 0.35 + thump(t, 140, 42, 0.16), 0.3, 0.3),
                  LOUD)


def meteor_fall() -> Wave:
    t = Take(1.0, 3)
    rush = t.air([(0, 1900), (1, 380)], 0.5) + t.air([(0, 170)], 1) * t.flutter(30) * 1.4
    return master(rush * t.line([(0, 0), (0.75, 1), (1, 0.5)]) ** 2, QUIET)


def quake() -> Wave:
    t = Take(2.0, 4)
    crack = t.air([(0, 1500), (0.2, 260)], 1.5) * t.strike(0.12)
    rumble = t.air([(0, 95), (2, 50)], 1.1) * t.strike(0.6) * (0.4 + t.flutter(14))
    stones = t.crackle([(0, 120), (0.7, 40), (1.6, 0)], 900, 0.008) * t.strike(0.7)
    dry = crack + rumble * 0.8 + stones * 0.6 + thump(t, 110, 34, 0.2)
    return master(t.room(dry, 0.3, 0.3), LOUD)


def frost_cast() -> Wave:
    t = Take(0.9, 5)
    wind = t.air([(0, 1400), (0.3, 4200), (0.9, 2600)], 0.5) * t.strike(0.28, attack=0.08)
    ring = t.chime(1568, 0, 0.25) + t.chime(2349, 0.05, 0.25) * 0.6
    dry = wind + ring * 0.3 + t.tinkle(12, 3000, 6000, 0.5) * 0.14
    return master(t.room(dry, 0.25, 0.4), QUIET)


def frost_hit() -> Wave:
    t = Take(1.5, 6)
    snap = t.air([(0, 3800), (0.2, 1500)], 1.2) * t.strike(0.06)
    splinters = t.crackle([(0, 400), (0.25, 60), (0.9, 0)], 4200, 0.002) * t.strike(0.4)
    glass = t.tinkle(34, 1900, 5600, 0.9)
    return master(t.room(snap + splinters * 0.5 + glass * 0.22 + thump(t, 190, 70, 0.07) * 0.8,
                         0.28, 0.35), LOUD)


def zap() -> Wave:
    t = Take(0.9, 7)
    buzz = t.tone([(0, 124), (0.9, 96)], [1 / n**0.8 for n in range(1, 30)]) * t.flutter(55) ** 2
    sparks = t.crackle([(0, 420), (0.7, 120)], 3400, 0.0015)
    held = (buzz * 0.4 + sparks * 0.8) * t.line([(0, 1), (0.55, 0.7), (0.85, 0)])
    snap = (t.air([(0, 3000)], 2) + t.tone([(0, 2600), (0.08, 240)]) * 0.5) * t.strike(0.04)
    return master(t.room(held + snap * 1.3, 0.14, 0.25), FIRM)


def thunder() -> Wave:
    t = Take(2.4, 8)
    tear = t.air([(0, 3600), (0.3, 900)], 1.8) * (t.strike(0.05) + t.strike(0.1, 0.07) * 0.8)
    roll = t.air([(0, 320), (2.2, 65)], 1.3) * t.strike(0.75, 0.04, 0.04) * (0.25 + t.flutter(9))
    sparks = t.crackle([(0, 500), (0.4, 0)], 2400, 0.002)
    return master(t.room(tear + roll * 0.9 + sparks * 0.4 + thump(t, 100, 38, 0.2) * 0.7, 0.4, 0.4),
                  LOUD)


def heal() -> Wave:
    t = Take(2.4, 9)
    rising = (523.3, 659.3, 784, 1046.5, 1318.5)
    notes = mix(t.chime(hertz, n * 0.1, 0.55) for n, hertz in enumerate(rising))
    chord = mix(t.tone([(0, hertz)], (1, 0.2)) for hertz in (261.6, 262.7, 392, 393.1))
    breath = t.air([(0, 2500), (2, 6000)], 0.6)
    swell = t.line([(0, 0), (0.5, 1), (2.2, 0)]) ** 2
    return master(t.room((chord * 0.12 + breath * 0.07) * swell + notes * 0.5, 0.45, 0.5), FIRM)


def smite() -> Wave:
    t = Take(2.2, 10)
    bells = mix(t.chime(hertz, 0, 0.7) for hertz in (220, 440, 659.3, 880, 1108.7))
    light = t.air([(0, 4000), (1, 1200)], 1.3) * t.strike(0.2)
    return master(t.room(light * 0.6 + thump(t, 150, 55, 0.18) + bells * 0.3, 0.45, 0.5), LOUD)


def poison_cast() -> Wave:
    t = Take(0.7, 11)
    throw = t.air([(0, 400), (0.15, 900), (0.6, 450)], 0.8) * t.strike(0.16, attack=0.05)
    return master(t.room(throw + t.bubbles(9, 240, 520, 0.5) * 0.5, 0.1, 0.2), QUIET)


def poison_hit() -> Wave:
    t = Take(2.0, 12)
    splash = t.air([(0, 700), (0.06, 2000), (0.4, 900)], 1.1) * t.strike(0.11)
    splash *= 0.4 + t.flutter(70)
    hiss = t.air([(0, 5200)], 0.7) * t.strike(0.6, 0.05, 0.15) * (0.6 + 0.4 * t.flutter(40))
    return master(t.room(splash + hiss * 0.16 + t.bubbles(34, 180, 700, 1.7) * 0.36
                         + thump(t, 170, 70, 0.06) * 0.6, 0.15, 0.2), FIRM)


def bow() -> Wave:
    t = Take(0.5, 13)
    string = t.tone([(0, 210), (0.05, 150)], (1, 0.6, 0.4, 0.2, 0.1)) * t.strike(0.05, attack=0.001)
    flight = t.air([(0, 3200), (0.45, 1300)], 0.5) * t.strike(0.12, 0.01, 0.03)
    return master(t.room(string * 0.6 + flight * 0.7, 0.08, 0.15), QUIET)


def arrow_hit() -> Wave:
    t = Take(0.4, 14)
    knock = t.air([(0, 1700), (0.05, 600)], 1) * t.strike(0.018, attack=0.0005)
    quiver = t.tone([(0, 310)], (1, 0.4)) * t.tone([(0, 26)]) * t.strike(0.08)
    return master(t.room(knock + thump(t, 240, 95, 0.035) + quiver * 0.16, 0.07, 0.15), FIRM)


def arcane_cast() -> Wave:
    t = Take(0.8, 15)
    rise = mix(t.tone([(0, hertz), (0.25, hertz * 2), (0.8, hertz * 2.2)], (1, 0.3))
               for hertz in (330, 333, 495))
    dust = t.air([(0, 1500), (0.4, 5000)], 0.6)
    return master(t.room((dust * 0.5 + rise * 0.3) * t.strike(0.14, attack=0.03), 0.22, 0.6), QUIET)


def arcane_hit() -> Wave:
    t = Take(1.0, 16)
    drop = t.tone([(0, 1300), (0.12, 180)], (1, 0.3)) * t.strike(0.07)
    puff = t.air([(0, 2600), (0.2, 700)], 1.2) * t.strike(0.07)
    ring = t.chime(988, 0.01, 0.2) + t.chime(1480, 0.03, 0.2)
    return master(t.room(drop * 0.6 + puff * 0.7 + ring * 0.2 + thump(t, 150, 60, 0.07) * 0.7,
                         0.24, 0.45), FIRM)


def drain() -> Wave:
    t = Take(2.2, 17)
    drone = mix(t.tone([(0, hertz), (2.2, hertz * 1.12)], (1, 0.5, 0.35, 0.15))
                for hertz in (73.4, 74.6, 110, 155.6))
    whisper = t.air([(0, 600), (1, 1400), (2.2, 800)], 0.35) * (0.3 + t.flutter(7))
    swell = t.line([(0, 0), (0.25, 1), (1.5, 0.9), (2.1, 0)])
    return master(t.room((whisper * 0.6 + drone * 0.22) * swell, 0.35, 0.5), FIRM)


def collapse() -> Wave:
    t = Take(1.8, 18)
    sink = t.tone([(0, 320), (0.5, 40)], (1, 0.5, 0.25)) * t.strike(0.35)
    wind = t.air([(0, 2400), (0.9, 140)], 0.9) * t.strike(0.35)
    return master(t.room(sink * 0.7 + wind + t.chime(311, 0, 0.5) * 0.25, 0.4, 0.5), LOUD)


def gust() -> Wave:
    t = Take(0.8, 19)
    edge = t.air([(0, 700), (0.18, 2400), (0.8, 900)], 0.35) * (0.65 + 0.35 * t.tone([(0, 11)]))
    body = t.air([(0, 300), (0.2, 600), (0.8, 280)], 1)
    return master((edge + body * 0.6) * t.strike(0.3, attack=0.08), QUIET)


def slash() -> Wave:
    t = Take(0.7, 20)
    cut = t.air([(0, 5200), (0.15, 1300)], 0.8) * t.strike(0.06)
    ring = t.chime(2093, 0.005, 0.14)
    return master(t.room(cut + ring * 0.16 + thump(t, 200, 80, 0.05) * 0.6, 0.15, 0.3), FIRM)


def shimmer() -> Wave:
    t = Take(1.8, 21)
    scale = (1174.7, 1318.5, 1480, 1760, 1975.5, 2349.3)
    notes = mix(t.chime(t.random.choice(scale), n * 0.14 + t.random.rand() * 0.06, 0.2)
                for n in range(9))
    wings = t.air([(0, 3500)], 0.5) * t.flutter(20) * t.line([(0, 0), (0.4, 1), (1.7, 0)])
    return master(t.room(wings * 0.12 + notes * 0.5, 0.35, 0.6), QUIET)


def bolt() -> Wave:
    t = Take(0.7, 22)
    dart = t.tone([(0, 2400), (0.05, 900), (0.4, 420)], (1, 0.4, 0.15)) * t.strike(0.09)
    flight = t.air([(0, 5200), (0.5, 1600)], 0.6) * t.strike(0.16, attack=0.008)
    dry = dart * 0.5 + flight * 0.7 + thump(t, 190, 80, 0.04) * 0.6
    return master(t.room(dry, 0.14, 0.3), FIRM)


def clank() -> Wave:
    t = Take(0.5, 23)
    iron = t.chime(640, 0, 0.07) + t.chime(1130, 0, 0.05) * 0.7
    knock = t.air([(0, 1900), (0.04, 500)], 1.2) * t.strike(0.014, attack=0.0005)
    return master(t.room(iron * 0.6 + knock + thump(t, 170, 80, 0.04), 0.08, 0.15), QUIET)


def gunshot() -> Wave:
    t = Take(1.1, 24)
    crack = t.air([(0, 3400), (0.06, 900)], 2.2) * t.strike(0.028, attack=0.0005)
    boom = t.air([(0, 420), (0.4, 110)], 1.4) * t.strike(0.11, attack=0.001)
    return master(t.room(crack * 1.2 + boom + thump(t, 150, 48, 0.09), 0.22, 0.35), LOUD)


def hum() -> Wave:
    """It swells and dies away, so that copies which overlap by half make one steady sound."""
    t = Take(0.8, 25)
    chord = mix(t.tone([(0, hertz)], (1, 0.55, 0.4, 0.2, 0.12)) for hertz in (110, 165, 220))
    sizzle = t.air([(0, 3600)], 0.8) * (0.5 + 0.5 * t.flutter(60))
    return master((chord * 0.3 + sizzle * 0.35) * t.line([(0, 0), (0.4, 1), (0.8, 0)]), QUIET)


def charge() -> Wave:
    t = Take(1.3, 26)
    rise = mix(t.tone([(0, hertz), (1.2, hertz * 4)], (1, 0.4, 0.15))
               for hertz in (110, 111.5, 165))
    rush = t.air([(0, 500), (1.2, 5000)], 0.6)
    swell = t.line([(0, 0.15), (1.05, 1), (1.3, 0.4)])
    return master(t.room((rise * 0.3 + rush * 0.4) * swell, 0.15, 0.3), QUIET)


def whirl() -> Wave:
    """A few turns of a blade, swelling as `hum` does."""
    t = Take(0.6, 27)
    turns = (0.5 + 0.5 * t.tone([(0, 10)])) ** 2
    blade = t.air([(0, 1100)], 0.5) + t.air([(0, 380)], 0.7) * 0.8
    return master(blade * turns * t.line([(0, 0), (0.3, 1), (0.6, 0)]), QUIET)


def swing() -> Wave:
    t = Take(0.6, 28)
    edge = t.air([(0, 500), (0.1, 2600), (0.35, 600)], 0.6) + t.air([(0, 180), (0.1, 420)], 0.8)
    swell = t.line([(0, 0.1), (0.1, 1), (0.34, 0)]) ** 2
    return master(t.room(edge * swell + t.chime(1760, 0.08, 0.12) * 0.08, 0.1, 0.2), FIRM)
