-- The two brains of tests/mods/bench.
-- luacheck: read globals passable jit

local DX = { 0, 1, 0, -1, 1, 1, -1, -1 }
local DY = { -1, 0, 1, 0, -1, 1, 1, -1 }
local ENEMY, SIDE = 3, 17
local byte, passable = string.byte, passable

local function nearest_enemy(view)
    local actors = view.actors
    for n = 1, #actors do
        if actors[n].stance == ENEMY then return actors[n] end
    end
end

local function greedy(view)
    local prey = nearest_enemy(view)
    if not prey then return end
    local x, y, free = view.me.x - prey.x, view.me.y - prey.y, view.free
    local best, best_distance = nil, math.huge
    for dir = 1, 8 do
        local is_free = free % 2
        free = (free - is_free) / 2
        if is_free == 1 then
            local dx, dy = x + DX[dir], y + DY[dir]
            local distance = dx * dx + dy * dy
            if distance < best_distance then best, best_distance = dir, distance end
        end
    end
    return best
end

-- These outlive a call, as nothing in a mod's memory may outlive a turn.
local inside, queue, reused_list = {}, {}, {}
for y = 0, SIDE - 1 do
    for x = 0, SIDE - 1 do
        inside[y * SIDE + x + 1] = x > 0 and x < SIDE - 1 and y > 0 and y < SIDE - 1
    end
end

-- Turns a string into a list of its bytes, in the way that is fastest in each Lua.
local function bytes_to_list(window)
    if not jit then return { byte(window, 1, -1) } end
    for n = 1, SIDE * SIDE do reused_list[n] = byte(window, n) end
    return reused_list
end

-- A cell is 0 if it is blocked, 1 if it is yet to be reached, and otherwise 2 more than its distance.
-- The eight neighbours are written out, and upvalues are copied to locals, so that Lua is at its best.
local function search(view)
    local prey = nearest_enemy(view)
    if not prey then return end
    local me, q, is_inside = view.me, queue, inside
    local cells = bytes_to_list(passable(me.x, me.y, 8))
    local goal = (prey.y - me.y + 8) * SIDE + prey.x - me.x + 9
    local head, tail = 1, 1
    cells[goal], q[1] = 2, goal
    while head <= tail do
        local cell = q[head]
        head = head + 1
        if is_inside[cell] then
            local far, n = cells[cell] + 1, cell - 17
            if cells[n] == 1 then tail = tail + 1; cells[n], q[tail] = far, n end
            n = cell + 1
            if cells[n] == 1 then tail = tail + 1; cells[n], q[tail] = far, n end
            n = cell + 17
            if cells[n] == 1 then tail = tail + 1; cells[n], q[tail] = far, n end
            n = cell - 1
            if cells[n] == 1 then tail = tail + 1; cells[n], q[tail] = far, n end
            n = cell - 16
            if cells[n] == 1 then tail = tail + 1; cells[n], q[tail] = far, n end
            n = cell + 18
            if cells[n] == 1 then tail = tail + 1; cells[n], q[tail] = far, n end
            n = cell + 16
            if cells[n] == 1 then tail = tail + 1; cells[n], q[tail] = far, n end
            n = cell - 18
            if cells[n] == 1 then tail = tail + 1; cells[n], q[tail] = far, n end
        end
    end
    local best, best_distance = 1, math.huge
    for dir = 1, 8 do
        local far = cells[145 + DY[dir] * SIDE + DX[dir]]
        if far > 1 and far < best_distance then best, best_distance = dir, far end
    end
    return best
end

return { greedy = greedy, searcher = search }
