"""A port of one wish, "+3 long sword" in NetHack 3.6, on Python's own RNG. It prints without end."""
import random

rng = random.Random(1)


def made_bonus():
    """The size of a new weapon's own enchantment, below XL 18."""
    size = 1
    while size < 5 and rng.randrange(3) == 0:
        size += 1
    return size


def wish(asked):
    own = made_bonus() if rng.randrange(11) == 0 else 0
    roll = rng.randint(1, 5)
    return asked if asked <= max(roll, own) else 0


print("spe")
while True:
    print(wish(3))
