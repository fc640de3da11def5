"""Players for the Stalin and Brezhnev titles that try one cheap raid, and nothing else."""

from fulda.engine import registry
from fulda.engine.core import staff
from fulda.engine.core.selfplay import PLAYERS
from fulda.engine.core.sheets.sheet import Runner, read_sheet
from fulda.engine.stalin_brezhnev.rules.combat.attacks import Assault
from fulda.engine.stalin_brezhnev.rules.movement import routes
from fulda.engine.stalin_brezhnev.rules.movement.moves import can_move


class Raider:
    """Bombs a garrison, drops by the goals, runs whatever can reach one, and attacks the rest."""

    def __init__(self, side, goals, party=7, patient=False):
        """A patient one bombs only under its own air, and drops only on a goal."""
        self.side, self.goals, self.party, self.patient = side, goals, party, patient

    def wanted(self, game):
        return [at for at in self.goals(game) if game.control(at) != self.side]

    def tries(self, game, *lines):
        """Gives the first line that works."""
        for line in lines:
            if game.waiting == self.side and not game.state.outcome:
                run = Runner(game, self.side).run(read_sheet(line))
                if run.having("done"):
                    return True
        return False

    def answer(self, game):
        question = game.question
        getattr(self, question.name.replace("-", "_"), lambda _: None)(game)
        if game.question is question:
            self.tries(game, "done")

    def free_set_up(self, game):
        question = game.question
        for handle in question.spare(game):
            if game.has(handle, "paradrop"):
                old = next(h for h in question.units if not game.has(h, "paradrop"))
                self.tries(game, f"swap {old} for {handle}")

    def place_air(self, game):
        self.tries(game, *(f"air {at}" for at in self.wanted(game)))

    place_map_air = place_air

    def phase_order(self, game):
        self.tries(game, "phases move-fight")

    def movement(self, game):
        self.run(game)
        held = [at for at in self.wanted(game) if game.stack(at)]
        held.sort(key=lambda at: (-len(game.stack(at)), at))
        if self.patient and held and game.sky(held[0]).air_superiority != self.side:
            return
        if "strike" in game.title.verbs and self.side == "east":
            self.tries(game, *(f"strike {at} confirm" for at in held))
            self.run(game)
        self.drop(game)
        self.close_in(game)

    def free(self, game):
        """Units that can move, less the last in each goal."""
        keepers = {stack[0] for at in self.goals(game) if (stack := game.stack(at))}
        keepers = keepers if len(self.goals(game)) <= 6 else ()
        return [h for h in game.forces(self.side) if h not in keepers and can_move(game, h)]

    def near(self, game):
        wanted = self.wanted(game)
        return [h for h in self.free(game) if wanted and game.board.gap(game.at(h), wanted) <= 15]

    def run(self, game):
        for handle in self.near(game):
            verb = "move"
            while game.question and game.question.name == "movement" and game.units[handle].hex:
                paces = routes.paces(game, [handle], verb == "continue")
                reach = routes.reach(game, [handle], paces)
                goals = sorted((reach[at].cost, at) for at in self.wanted(game) if at in reach)
                if not self.tries(game, *(f"{verb} {handle} to {at}" for _, at in goals[:1])):
                    break
                verb = "continue"

    def drop(self, game):
        troops = game.reserves() if hasattr(game, "reserves") else game.pool("airborne")
        troops = [h for h in troops if game.has(h, "paradrop") or game.has(h, "gaa")]
        wanted = self.wanted(game)
        if self.side == "west" or not troops or not wanted:
            return
        around = (n for at in wanted for n in game.board.within(at, 1 - self.patient))
        zones = game.scenario.overland.keys() & around

        def rank(at):
            return at not in wanted, -sum(game.board.distance(at, n) <= 3 for n in wanted), at

        party = " ".join(troops if len(wanted) == 1 else troops[: self.party])
        self.tries(game, *(f"drop {party} on {at}" for at in sorted(zones, key=rank)))

    def close_in(self, game):
        for handle in self.near(game):
            if wanted := self.wanted(game):
                goal = min(wanted, key=lambda at: game.board.distance(game.at(handle), at))
                if game.board.distance(game.at(handle), goal) > 1:
                    reach = routes.reach(game, [handle], routes.paces(game, [handle]))
                    best = sorted(reach, key=lambda at: (game.board.distance(at, goal), at))
                    self.tries(game, *(f"move {handle} to {at}" for at in best[:1]))

    def combat(self, game):
        press = " escalate" * game.escalates
        for at in self.wanted(game):
            if at in Assault(side=self.side).targets(game):
                self.tries(game, f"attack {at}{press} advance stop")


def raid(scenario, raider, defender, seed, turns, start=1):
    """The game at its end, or once that turn is over. `start` skips the turns before it."""
    scenario = registry.built_in(scenario)
    game = scenario.title.new_game(scenario, f"raid {seed}", (), "fast")
    game.state.turn = start - 1
    while not game.state.outcome and game.state.turn <= turns:
        if (side := game.waiting) == raider.side:
            raider.answer(game)
        else:
            staff.follow(game, side, PLAYERS[defender](game, side, None))
    return game
