-- When a bot wants its candle lit.

local player = require("player")

local lighting = {}

-- With less light than this in hand and pack, the bot keeps it for fights.
local RESERVE_WAX = 60

---The turns of light that the player carries.
---@param cx shiver.Context
---@return integer
function lighting.supply(cx)
  return player.stat(cx, "wax") + 100 * player.count(cx, "candle")
end

---@return boolean
function lighting.always()
  return true
end

---@return boolean
function lighting.never()
  return false
end

---@param turn shiver.Turn
---@return boolean
function lighting.when_wise(turn)
  local me = turn:me()
  if me:has_status("blind_beggar") then
    return false
  end
  local should_hide = false
  for _, enemy in ipairs(turn:enemies()) do
    local distance = enemy.pos:distance(me.pos)
    if enemy.kind:is("shade") and distance <= 2 or enemy.kind:is("effigy") then
      return true
    elseif enemy:has_status("alert") and distance <= 2 and not enemy.kind:is("keener") then
      return true
    elseif not enemy.kind:is("shade") and not enemy.kind:is("blind_hound") then
      should_hide = true
    end
  end
  if should_hide or turn:tiles(shiver.Find.kind("hoard"):near(me.pos, 6))[1] then
    return false
  end
  -- A bot has no memory, but being dazzled tells it that it had a reason to go dark a moment ago.
  return not me:has_status("dazzled") and lighting.supply(turn) > RESERVE_WAX
end

return lighting
