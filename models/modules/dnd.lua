-- D&D's ability scores. Stores keep the models that require this, and later releases must run them
-- alike: add to what it offers, but change none of it.
local dnd = {}

-- An option that chooses among the methods.
function dnd.method_option()
  return {
    default = "4d6-drop-lowest",
    about = "how a score is rolled",
    choices = {
      { "4d6-drop-lowest", "4d6", "4d6dl1", "4d6kh3" }, "3d6", "2d6+6",
      { "5d6-drop-two", "5d6", "5d6dl2", "5d6kh3" }, "4d6-reroll-ones",
    },
  }
end

-- Each method rolls some dice, drops up to two of the lowest, and may add to the rest.
local METHODS = {
  ["4d6-drop-lowest"] = { dice = 4, dropped = 1, least_face = 1, bonus = 0 },
  ["3d6"] = { dice = 3, dropped = 0, least_face = 1, bonus = 0 },
  ["2d6+6"] = { dice = 2, dropped = 0, least_face = 1, bonus = 6 },
  ["5d6-drop-two"] = { dice = 5, dropped = 2, least_face = 1, bonus = 0 },
  ["4d6-reroll-ones"] = { dice = 4, dropped = 1, least_face = 2, bonus = 0 },
}

function dnd.roll_score(name)
  local method = METHODS[name] or error(
    'dnd.roll_score takes "4d6-drop-lowest", "3d6", "2d6+6", "5d6-drop-two" or "4d6-reroll-ones"')
  local score, lowest, next_lowest = method.bonus, 6, 6
  for _ = 1, method.dice do
    local face = rn1(7 - method.least_face, method.least_face)
    score = score + face
    if face < lowest then
      lowest, next_lowest = face, lowest
    elseif face < next_lowest then
      next_lowest = face
    end
  end
  if method.dropped >= 1 then score = score - lowest end
  if method.dropped >= 2 then score = score - next_lowest end
  return score
end

return dnd
