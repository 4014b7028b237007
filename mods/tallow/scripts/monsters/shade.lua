-- A shade, which follows just outside the light and attacks in the dark. Bright light burns it.

local player = require("player")

local Action, Message = shiver.Action, shiver.Message

local BURNING_LIGHT, BURN_DAMAGE = 50, 3

---A step to the darkest cell beside the shade, or failing that any step away from `robber`.
---@param turn shiver.Turn
---@param robber shiver.Actor
---@return shiver.Action?
local function flee(turn, robber)
  local best, least = nil, turn:light(turn:pos())
  for _, dir in ipairs(turn:free_directions()) do
    local light = turn:light(turn:pos() + dir)
    if light < least then
      best, least = dir, light
    end
  end
  return best and Action.move(best) or turn:step_away(robber.pos)
end

local Shade = shiver.monster("shade")

function Shade:on_monster_turn(turn)
  local light = turn:light(turn:pos())
  if light >= BURNING_LIGHT then
    turn:say(Message.new("{me} frays in the light."):if_seen(turn:pos()))
    turn:damage(turn:me().id, BURN_DAMAGE)
  end
  if light > 0 then
    turn:think("fleeing the light")
    return flee(turn, player.actor(turn))
  end

  local prey = turn:seen(player.ID)
  -- It feeds on the fear of the dark, and a blind man has none.
  if not prey or prey:has_status("blind_beggar") then
    turn:think("lurking")
    return nil
  end
  local is_lit = turn:light(prey.pos) > 0
  if self.saw_light ~= is_lit then
    self.saw_light = is_lit
    turn:say(is_lit and "Something whispers at the edge of the light." or "A cold whisper rushes at you.")
  end
  local action = turn:attack_or_approach(prey)
  if is_lit and (action.type ~= "move" or turn:light(turn:pos() + action.dir) > 0) then
    turn:think("waiting for the dark")
    return nil
  end
  turn:think("hunting you")
  return action
end
