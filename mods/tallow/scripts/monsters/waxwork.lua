-- A waxwork, which is too strong to fight, but goes to stamp out any candle on the floor and catches fire from it.

local senses = require("senses")

local MELTING_DAMAGE = 3

local Waxwork = shiver.monster("waxwork")

function Waxwork:on_monster_turn(turn)
  local me = turn:me()
  if me:has_status("alight") then
    turn:think("melting")
    return nil
  end
  local flame = senses.nearest_item(turn, "burning_candle")
  if not flame then
    return senses.hunt(self, turn) or senses.roam(self, turn)
  elseif flame.pos:distance(me.pos) > 1 then
    turn:think("making for the flame")
    return senses.walk(turn, flame.pos)
  end
  turn:say(shiver.Message.new("{me} stamps on the candle, and goes up like a torch."):if_seen(me.pos))
  turn:destroy(flame.id)
  turn:add_status(me.id, "alight")
end

local Melting = shiver.behaviour("melting")

function Melting:on_turn_end(cx)
  local bearer = cx:own_actor()
  if bearer then
    cx:damage_by(bearer, MELTING_DAMAGE, "core:fire")
  end
end
