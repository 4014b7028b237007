-- A blind hound, which runs to the last sound that it heard, and cannot pass a bone that was thrown.

local player = require("player")
local senses = require("senses")

local GNAWING_TURNS = 25

---Sets the hound's goal from what it has heard. A clatter holds its attention better than footsteps do.
---@param hound table
---@param turn shiver.Turn
local function listen(hound, turn)
  for _, noise in ipairs(turn:noises()) do
    local is_clatter = noise.label:is("clatter")
    if is_clatter or not (hound.is_fetching and hound.goal) then
      hound.goal, hound.is_fetching = noise.pos, is_clatter
    end
  end
end

local BlindHound = shiver.monster("blind_hound")
BlindHound.gnaws_until = 0

function BlindHound:on_monster_turn(turn)
  local me = turn:me()
  if turn:turn_number() < self.gnaws_until and not me:has_status("alert") then
    turn:think("unwary, gnawing")
    return nil
  end
  listen(self, turn)

  local bone = self.is_fetching and senses.nearest_item(turn, "old_bone")
  if bone then
    turn:say(shiver.Message.new("{me} settles down with the bone."):if_seen(me.pos))
    turn:destroy(bone.id)
    turn:remove_status(me.id, "alert")
    self.goal, self.is_fetching, self.gnaws_until = nil, false, turn:turn_number() + GNAWING_TURNS
    return nil
  end

  local prey = turn:seen(player.ID)
  local is_found = prey and (self.goal == prey.pos or me:has_status("alert") and not (self.is_fetching and self.goal))
  if prey and is_found and prey:is_enemy() then
    turn:think("hunting you")
    senses.alert(turn, me.id)
    return turn:attack_or_approach(prey)
  end
  return senses.search(self, turn) or senses.roam(self, turn)
end
