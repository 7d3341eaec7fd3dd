"""The Lua that makes each step atomic.

Work waits in lanes: lists that run one job at a time, in order. Each lane with work has one ticket
in its queue's stream, and the consumer group hands that ticket to one worker. A ticket that is
taken over is issued again under a new id, so its old holder can no longer commit.

KEYS[1] is always the workspace's prefix.
"""

READING = """
local function replies(reads)
  local all = {}
  for i, read in ipairs(reads) do all[i] = redis.call(unpack(read)) end
  return all
end
"""

LANES = (
    READING
    + """
local prefix = KEYS[1]
local function stream(queue) return prefix .. 'queue:' .. queue end
local function list(queue, lane) return prefix .. 'lane:' .. queue .. ':' .. lane end

local issued = {}

local function issue(queue, lane, retaken)
  local job = redis.call('LINDEX', list(queue, lane), 0)
  if not job then return end
  redis.call('XADD', stream(queue), '*', 'lane', lane, 'job', job, 'retaken', retaken)
  issued[queue] = true
end

-- A job that is taken as soon as it is added comes with the replies to its first reads.
-- If one fails, the job will find that out for itself.
local function ahead(added, job)
  for _, each in ipairs(added) do
    if each[3] == job then
      local worked, all = pcall(replies, each[4])
      return worked and all or {}
    end
  end
  return {}
end

-- The calling worker gets the oldest ticket of each queue that it has added to and has room in.
local function take(added)
  local hands, taken = cjson.decode(ARGV[#ARGV]), {}
  for _, queue in ipairs(hands[2]) do
    local read = issued[queue] and redis.pcall('XREADGROUP', 'GROUP', 'workers', hands[1],
      'COUNT', 1, 'STREAMS', stream(queue), '>')
    for _, entry in ipairs(read and read[1] and read[1][2] or {}) do
      local _, lane, _, job, _, retaken = unpack(entry[2])
      taken[#taken + 1] = {queue, entry[1], lane, job, retaken, ahead(added, job)}
    end
  end
  return taken
end

local function enqueue(queue, lane, job)
  local waiting = redis.call('RPUSH', list(queue, lane), job)
  if waiting == 1 then
    issue(queue, lane, '')
  elseif waiting > 2 and redis.call('LINDEX', list(queue, lane), -2) == job then
    redis.call('RPOP', list(queue, lane))  -- The very same job is already waiting.
  end
end

local function void(queue, id)
  redis.call('XACK', stream(queue), 'workers', id)
  redis.call('XDEL', stream(queue), id)
end

local function reissue(queue, id)
  local ticket = redis.call('XRANGE', stream(queue), id, id)[1]
  void(queue, id)
  if ticket then issue(queue, ticket[2][2], 'yes') end
end
"""
)

ADMIT = (
    LANES
    + """
local seen, rate, limit, note, keep, queued = unpack(ARGV)
if not redis.call('SET', seen, '', 'NX', 'EX', 90000) then return {'seen'} end
local count = redis.call('INCR', rate)
if count == 1 then redis.call('EXPIRE', rate, 60) end
if count > tonumber(limit) then
  return {count == limit + 1 and 'too fast' or 'still too fast'}
end
if note ~= '' then redis.call('SET', note, 'yes', 'EX', keep) end
local job = cjson.decode(queued)
enqueue(unpack(job))
return {'accepted', unpack(take({job}))}
"""
)

COMMIT = (
    LANES
    + """
local tx = cjson.decode(ARGV[1])
local ticket = tx.ticket
if ticket then
  if #redis.call('XRANGE', stream(ticket.queue), ticket.id, ticket.id) == 0 then return {'lost'} end
  local head = redis.call('LINDEX', list(ticket.queue, ticket.lane), 0)
  -- This very commit went through before, and only its reply was lost.
  if head == tx.progress then return {'done'} end
  -- A failover can take back a step, or give one ticket to two workers.
  if head and redis.sha1hex(head) ~= ticket.head then return {'lost'} end
end
for key, digest in pairs(tx.unchanged) do
  if redis.sha1hex(redis.call('GET', key) or '') ~= digest then return {'changed'} end
end
for i, edit in ipairs(tx.edits) do
  if redis.call('HGET', edit.hash, edit.key) ~= edit.before then return {'conflict', i - 1} end
end
for i, limit in ipairs(tx.limits) do
  if redis.call('HLEN', limit[1]) > limit[2] then return {'full', i - 1} end
end

-- A full Redis lets a script go on once it has removed something, so accepted work still ends.
if ticket then
  local head = redis.call('LPOP', list(ticket.queue, ticket.lane))
  if tx.finish or not head then
    void(ticket.queue, ticket.id)
    issue(ticket.queue, ticket.lane, '')
  else
    redis.call('LPUSH', list(ticket.queue, ticket.lane), tx.progress or head)
  end
end
for _, edit in ipairs(tx.edits) do
  if edit.after then redis.call('HSET', edit.hash, edit.key, edit.after)
  else redis.call('HDEL', edit.hash, edit.key) end
end
for _, command in ipairs(tx.commands) do redis.call(unpack(command)) end
for _, job in ipairs(tx.jobs) do enqueue(unpack(job)) end
return {'done', unpack(take(tx.jobs))}
"""
)

# A member of the due set is a JSON array: a queue, a lane and a job.
RELEASE = (
    LANES
    + """
local due = prefix .. 'due'
local first = redis.call('ZRANGE', due, 0, 0, 'WITHSCORES')[2]
if not first or tonumber(first) > tonumber(ARGV[1]) then return first end
for _, member in ipairs(redis.call('ZRANGEBYSCORE', due, '-inf', ARGV[1], 'LIMIT', 0, 500)) do
  redis.call('ZREM', due, member)
  enqueue(unpack(cjson.decode(member)))
end
return redis.call('ZRANGE', due, 0, 0, 'WITHSCORES')[2]
"""
)

RESCUE = (
    LANES
    + """
local lease, oldest = tonumber(ARGV[1]), false
for q = 2, #ARGV do
  local held = redis.pcall('XPENDING', stream(ARGV[q]), 'workers', '-', '+', 20000)
  for _, ticket in ipairs(held) do
    if ticket[3] >= lease then reissue(ARGV[q], ticket[1])
    else oldest = math.max(oldest or 0, ticket[3]) end
  end
end
return oldest and lease - oldest
"""
)

HAND_BACK = (
    LANES
    + """
for i = 1, #ARGV, 2 do reissue(ARGV[i], ARGV[i + 1]) end
"""
)

LEAVE = (
    LANES
    + """
for q = 2, #ARGV do
  local held = redis.pcall('XPENDING', stream(ARGV[q]), 'workers', '-', '+', 20000, ARGV[1])
  for _, ticket in ipairs(held) do reissue(ARGV[q], ticket[1]) end
  redis.pcall('XGROUP', 'DELCONSUMER', stream(ARGV[q]), 'workers', ARGV[1])
end
"""
)

RENEW = (
    LANES
    + """
for i = 2, #ARGV, 2 do
  redis.call('XCLAIM', stream(ARGV[i]), 'workers', ARGV[1], 0, ARGV[i + 1], 'JUSTID')
end
"""
)

# Also forgets workers that left long ago and hold nothing.
OPEN = (
    LANES
    + """
local key = stream(ARGV[1])
local workers = redis.pcall('XINFO', 'CONSUMERS', key, 'workers')
-- Only if it is missing, since a full Redis refuses this, and workers are what empties it.
if workers.err then return redis.call('XGROUP', 'CREATE', key, 'workers', 0, 'MKSTREAM') and 1 end
for _, worker in ipairs(workers) do
  if worker[4] == 0 and worker[6] > 86400000 then
    redis.call('XGROUP', 'DELCONSUMER', key, 'workers', worker[2])
  end
end
"""
)

READ = READING + "return replies(cjson.decode(ARGV[1]))"
