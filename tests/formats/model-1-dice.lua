-- Lua model format 1: every dice function, and `title`.
return {
  title = "No game",
  rng = "crawl",
  fields = {
    "chance", "pick", "weighted", "random_n", "random_m_n",
    "rn2", "rnd", "rn1", "d", "rne", "rnz", "rnl", "defaults",
    "random2", "random_range", "roll_dice", "coinflip", "one_chance_in", "x_chance_in_y",
    "random2avg", "div_rand_round", "sure",
  },
  draw = function()
    return {
      chance = chance(2, 5),
      pick = pick { "a", "b", "c" },
      weighted = weighted { 5, 0, 3, 2 },
      random_n = math.random(9),
      random_m_n = math.random(-4, 6),
      rn2 = rn2(12),
      rnd = rnd(13),
      rn1 = rn1(14, 100),
      d = d(2, 6),
      rne = rne(2, 30),
      rnz = rnz(350, 30),
      rnl = rnl(20, 7),
      defaults = rne(3) + rnz(10) + rnl(8),
      random2 = random2(15),
      random_range = random_range(5, 20),
      roll_dice = roll_dice(2, 17),
      coinflip = coinflip(),
      one_chance_in = one_chance_in(3),
      x_chance_in_y = x_chance_in_y(4, 7),
      random2avg = random2avg(18, 2),
      div_rand_round = div_rand_round(23, 4),
      sure = one_chance_in(1) and x_chance_in_y(5, 5) and random2(1) + div_rand_round(8, 4),
    }
  end,
}
