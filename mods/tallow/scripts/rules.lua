-- The rules that replace the standard ones: how a blow is rolled, what wakes a sleeper, and what a kill earns.

local senses = require("senses")

local AttackRow, AttackTable, Roll = shiver.AttackRow, shiver.AttackTable, shiver.Roll

local MARGIN_PER_DIE = 7
-- Each amount of damage is a row of the table, and each row costs fuel.
local MOST_DICE = 7
local DARKNESS_PENALTY = 4
-- A roll holds only numbers, so this one stands for a miss among the amounts of damage.
local MISS = -1
-- These are how far the sound of an attack carries.
local FIGHT_NOISE, STAB_NOISE = 6, 2

---@param cx shiver.Context
---@param actor shiver.Actor
---@param name string
---@return integer
local function stat(cx, actor, name)
  return cx:stat(actor.id, name) or 0
end

---What `actor` loses, in attack and in defence, for being unable to see `other`.
---@param cx shiver.Context
---@param actor shiver.Actor
---@param other shiver.Actor
---@return integer
local function darkness_penalty(cx, actor, other)
  if actor:has_tag("sighted") and cx:light(other.pos) == 0 and stat(cx, actor, "night_eyes") == 0 then
    return DARKNESS_PENALTY
  end
  return 0
end

---By how much the attacker's d20 beats the defender's. A target that is caught unawares rolls no die.
---@param cx shiver.Context
---@param attacker shiver.Actor
---@param target shiver.Actor
---@param is_surprise boolean
---@return shiver.Roll
local function margin(cx, attacker, target, is_surprise)
  local edge = stat(cx, attacker, "melee") - stat(cx, target, "evasion")
  if is_surprise then
    return Roll.dice(1, 20) + edge
  end
  edge = edge - darkness_penalty(cx, attacker, target) + darkness_penalty(cx, target, attacker)
  return Roll.dice(1, 20) - Roll.dice(1, 20) + edge
end

---@param amount integer
---@param is_surprise boolean
---@return shiver.AttackRow
local function row_for(amount, is_surprise)
  if amount == MISS then
    return AttackRow.miss()
  elseif amount == 0 then
    return AttackRow.block()
  end
  return is_surprise and AttackRow.critical(amount) or AttackRow.hit(amount)
end

local Rules = shiver.rules("opposed_dice")

-- This gives the odds of every result and rolls nothing, so that look can show them exactly.
function Rules:attack_table(cx, attack)
  local attacker, target = cx:omniscient():actor(attack.attacker), cx:omniscient():actor(attack.target)
  local is_blow = attack.source == "blow"
  if not attacker or not target or (not is_blow and attack.amount == 0) then
    return nil
  end
  local is_surprise = attack.is_target_helpless or senses.is_unwary(target)
  local first_dice = 1 + (is_surprise and is_blow and stat(cx, attacker, "stab") or 0)
  local sides = is_blow and stat(cx, attacker, "sides") or attack.amount
  local protection = Roll.dice(1, attack.kind == "core:fire" and 0 or stat(cx, target, "protection"))

  local dice = margin(cx, attacker, target, is_surprise):map(function(won_by)
    return won_by > 0 and math.min(first_dice + won_by // MARGIN_PER_DIE, MOST_DICE) or 0
  end)
  local damage = dice:and_then(function(count)
    return count == 0 and Roll.fixed(MISS) or (Roll.dice(count, sides) - protection):at_least(0)
  end)
  local outcomes = AttackTable.from_roll(damage, function(amount)
    local row = row_for(amount, is_surprise)
    -- The game's `blows` have lines only for blows.
    if not is_blow then
      row.line = amount > 0 and "{a} {a:hit|hits} {b} from afar, for {n}." or "The shot does {b} no harm."
    end
    return row
  end)
  outcomes.noise = is_surprise and STAB_NOISE or FIGHT_NOISE
  return outcomes
end

-- Only sound wakes by chance. Light wakes by degrees, so that the player has a warning: see `monsters/wight.lua`.
function Rules:notice_chance(cx, notice)
  local sleeper = notice.noise and cx:omniscient():actor(notice.observer)
  if not sleeper or sleeper:has_tag("dreamless") then
    return 0
  end
  return senses.hearing_chance(cx, sleeper, notice.noise)
end

-- A kill earns nothing. The robber grows by what is brought home.
function Rules:on_kill() end
