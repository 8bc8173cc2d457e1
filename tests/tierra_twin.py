"""Tierra in plain Python, an instruction at a time. It imports nothing, so that the benchmark can send it anywhere."""

CELLS = 60_000


def signed(value):
    return (value + 2**31) % 2**32 - 2**31


class Creature:
    def __init__(self, start, genome):
        self.start, self.genome, self.ip = start, genome, start
        self.registers, self.stack, self.sp = [0] * 4, [0] * 10, 0
        self.errors, self.child, self.written = 0, range(0), []

    def push(self, value):
        self.sp = (self.sp + 1) % 10
        self.stack[self.sp] = signed(value)

    def pop(self):
        self.sp = (self.sp - 1) % 10
        return self.stack[(self.sp + 1) % 10]


class Twin:
    def __init__(self, seed, ray=10_000, slip=1_750, flaw=25_000):
        self.cells, self.owners = bytearray(CELLS), [None] * CELLS
        self.ring, self.queue, self.parents = [], [], {}
        self.random, self.time, self.turn, self.reach = seed, 0, 0, 400
        self.ray, self.slip, self.flaw = ray, slip, flaw
        self.ray_in, self.slip_in = self.interval(ray), self.interval(slip)
        self.plan_flaw()

    def below(self, limit):
        bits = self.random = (self.random + 0x61C88647) % 2**32
        bits = (bits ^ bits >> 16) * 0x21F0AAAD % 2**32
        bits = (bits ^ bits >> 15) * 0x735A2D97 % 2**32
        return ((bits ^ bits >> 15) >> 1) % limit

    def interval(self, mean):
        return 1 + self.below(2 * mean)

    def plan_flaw(self):
        self.flaw_in, self.next_flaw = self.interval(self.flaw), 2 * self.below(2) - 1

    def own(self, block, owner):
        self.owners[block.start : block.stop] = [owner] * len(block)

    def bear(self, start, genome, parent=None):
        newborn = Creature(start, genome)
        self.cells[start : start + len(genome)] = genome
        self.own(range(start, start + len(genome)), newborn)
        self.parents.setdefault(genome, parent)
        self.ring.append(newborn)
        self.queue.append(newborn)

    def advance(self, instructions):
        for _ in range(instructions):
            while not self.turn:
                self.ring.append(self.ring.pop(0))
                self.turn = self.below(51)
            me = self.ring[0]
            self.turn, self.flaw_in, self.ray_in = self.turn - 1, self.flaw_in - 1, self.ray_in - 1
            if self.execute(me, 0 if self.flaw_in else self.next_flaw) is False:
                me.errors += 1
                self.shift(me, -1)
            me.ip %= CELLS
            if not self.flaw_in:
                self.plan_flaw()
            if not self.ray_in:
                address = self.below(CELLS)
                self.cells[address] ^= 1 << self.below(5)
                self.ray_in = self.interval(self.ray)
            self.time += 1
            if self.time % 1_000_000 == 0:
                self.reach = 5 * sum(len(one.genome) for one in self.ring) // len(self.ring)

    def shift(self, me, way):
        queue, place = self.queue, self.queue.index(me)
        if 0 <= place + way < len(queue) and way * (queue[place + way].errors - me.errors) >= 0:
            queue[place], queue[place + way] = queue[place + way], me

    def execute(self, me, flaw):
        opcode, (ax, bx, cx, _) = self.cells[me.ip], me.registers
        me.ip += 1
        if opcode < 2:
            pass
        elif opcode < 4:
            me.registers[2] = signed(cx ^ (1 + flaw) if opcode == 2 else cx << (1 + flaw))
        elif opcode == 5:
            me.ip += cx != 0
        elif opcode < 12:
            values = 0, None, ax - bx, ax - cx, ax + 1, bx + 1, cx - 1, cx + 1
            me.registers[(2, None, 2, 0, 0, 1, 2, 2)[opcode - 4]] = signed(values[opcode - 4] + flaw)
        elif opcode < 16:
            me.push(me.registers[opcode - 12] + flaw)
        elif opcode < 20:
            me.registers[opcode - 16] = signed(me.pop() + flaw)
        elif opcode == 23:
            me.ip = signed(me.pop() + flaw)
        elif opcode == 24:
            me.registers[3] = signed(cx + flaw)
        elif opcode == 25:
            me.registers[1] = signed(ax + flaw)
        elif opcode == 26:
            return self.movii(me, signed(ax + flaw) % CELLS, bx % CELLS)
        elif opcode == 30:
            return self.mal(me, cx + flaw)
        else:
            return self.divide(me) if opcode == 31 else self.seek(me, opcode, flaw)

    def seek(self, me, opcode, flaw):
        at, wanted = me.ip - 1, []
        while self.cells[me.ip % CELLS] < 2:
            wanted.append(1 - self.cells[me.ip % CELLS])
            me.ip += 1
        size, me.ip = len(wanted), me.ip % CELLS
        if not size:
            if opcode == 22:
                me.push(me.ip + flaw)
            elif opcode < 22:
                me.ip = signed(me.registers[1] + flaw)
            return True
        for distance in range(self.reach):
            starts = [at + size + 2 + distance] * (opcode not in (21, 28)) + [at - size - distance] * (
                opcode != 29
            )
            for start in starts:
                for offset, nop in enumerate(wanted):
                    if self.cells[(start + offset) % CELLS] != nop:
                        break
                else:
                    found = (start + size) % CELLS + flaw
                    if opcode == 22:
                        me.push(me.ip)
                    if opcode > 22:
                        me.registers[0], me.registers[2] = found, size
                    else:
                        me.ip = found
                    return True
        return False

    def movii(self, me, target, source):
        if target == source or self.owners[target] not in (None, me):
            return False
        self.cells[target] = self.cells[source]
        self.slip_in -= 1
        if not self.slip_in:
            self.cells[target] ^= 1 << self.below(5)
            self.slip_in = self.interval(self.slip)
        if target in me.child:
            me.written.append(target)

    def fit(self, size):
        blocks = [(one.start, one.start + len(one.genome)) for one in self.ring]
        blocks = sorted(blocks + [(one.child.start, one.child.stop) for one in self.ring if one.child])
        if sum(end - start for start, end in blocks) + size > CELLS * 0.8:
            return None
        sides = zip([(0, 0), *blocks], [*blocks, (CELLS, CELLS)], strict=True)
        gaps = [(after[0] - before[1], before[1]) for before, after in sides if after[0] - before[1] >= size]
        return min(gaps)[1] if gaps else None

    def mal(self, me, size):
        if not 12 <= size <= 3 * len(me.genome) or size == len(me.child):
            return False
        self.own(me.child, None)
        me.child = range(0)
        while (start := self.fit(size)) is None:
            if len(self.queue) == 1:
                return False
            victim = self.queue.pop(self.queue[0] is me)
            self.ring.remove(victim)
            self.own(victim.child, None)
            self.own(range(victim.start, victim.start + len(victim.genome)), None)
        me.registers[0], me.child, me.written = start, range(start, start + size), []
        self.own(me.child, me)
        self.shift(me, 1)

    def divide(self, me):
        span = max(me.written) - min(me.written) + 1 if me.written else 0
        if not me.child or span < 12 or min(span, len(me.written)) < len(me.child) * 7 // 10:
            return False
        self.bear(me.child.start, bytes(self.cells[me.child.start : me.child.stop]), me.genome)
        me.child = range(0)
        self.shift(me, 1)
