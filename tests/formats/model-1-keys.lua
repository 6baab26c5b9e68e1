-- Lua model format 1: every key of the declaration but `title`, and every kind of option and field.
return {
  about = "What a slime drops",
  checked = "It is of no real game.",
  rng = "nethack",
  versions = { { "1.0", title = "Slimes 1.0" }, { "2.0", "2.1", title = "Slimes 2" } },
  options = {
    luck = 0,
    scale = 1.5,
    prefix = "",
    boss = false,
    armed = true,
    xl = { default = 1, min = 1, max = 30, about = "experience level", label = "Level" },
    race = { default = "human", choices = { "human", { "dwarf", "khazad" } } },
  },
  fields = { "item", "count", "rare", "finder" },
  labels = { count = "pieces dropped" },
  rules = {
    drop = { about = "whether it drops anything", file = "slime.c", lines = { 70, 75 } },
    bonus = { about = "the pieces that 2.0 adds", file = "slime.c", lines = { 0, 81 } },
  },
  check = function(o)
    if o.boss and not o.armed then return "a boss cannot be beaten unarmed" end
  end,
  too_big = function(o)
    if o.boss then return "a boss drops too much" end
  end,
  draw = function(o)
    if not chance(8 + o.luck, 15) then -- rule: drop
      return { item = "nothing", rare = false, finder = "" }
    end
    local count = math.floor(o.xl * o.scale)
    if o.rules == "2.0" then
      count = count + rn2(3) -- rule: bonus
    end
    local item = pick { "gel", "gel", "coin" }
    return { item = o.prefix .. item, count = count, rare = item == "coin", finder = o.race }
  end,
}
