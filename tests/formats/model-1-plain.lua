-- Lua model format 1: one value, the standard library, and state that lasts for one sample.
-- Globals that rollcheck did not set stay unset, and an option keeps its name even if a command
-- gains a flag of that name.
-- luacheck: globals best dice
local rolls = {}

return {
  rng = "java",
  options = { n = 2, ["repeat"] = 1 },
  draw = function(o)
    dice = dice or o.n * o["repeat"]
    for _ = 1, dice do
      table.insert(rolls, rnd(4))
      best = math.max(best or 0, rolls[#rolls])
    end
    local keys = ""
    for key in pairs { b = 0, a = 0, [2] = 0, [1] = 0 } do keys = keys .. key end
    return string.format("%s%d of %d, %s", utf8.char(0xE9), best, #rolls, keys)
  end,
}
