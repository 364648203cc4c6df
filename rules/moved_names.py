"""Released import paths and names that have moved. Old code finds them here, and nothing else uses this."""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from pkgutil import resolve_name
from types import ModuleType

MODULES = {
    "bot.services.approvals": "bot.services.play.approvals",
    "bot.services.attacks": "bot.services.rbf.attacks",
    "bot.services.awards": "bot.services.play.awards",
    "bot.services.builder": "bot.services.play.builder",
    "bot.services.burns": "bot.services.rbf.xp_burns",
    "bot.services.calls": "bot.services.rbf.group_checks",
    "bot.services.campaign_file": "bot.services.admin.campaign_file",
    "bot.services.campaigns": "bot.services.admin.campaigns",
    "bot.services.challenges": "bot.services.faith.declarations",
    "bot.services.characters": "bot.services.play.characters",
    "bot.services.clock": "bot.services.play.clock",
    "bot.services.confrontations": "bot.services.faith.confrontations",
    "bot.services.decks": "bot.services.faith.decks",
    "bot.services.fights": "bot.services.play.fights",
    "bot.services.gear": "bot.services.play.gear",
    "bot.services.gm": "bot.services.play.overruling",
    "bot.services.hands": "bot.services.faith.hands",
    "bot.services.health": "bot.services.play.health",
    "bot.services.history": "bot.services.core.history",
    "bot.services.initiative": "bot.services.faith.initiative",
    "bot.services.ledger": "bot.services.core.ledger",
    "bot.services.milestones": "bot.services.faith.milestones",
    "bot.services.moving": "bot.services.admin.import_export",
    "bot.services.posts": "bot.services.core.live_messages",
    "bot.services.privacy": "bot.services.admin.privacy",
    "bot.services.records": "bot.services.core.record_types",
    "bot.services.retention": "bot.services.admin.retention",
    "bot.services.rolls": "bot.services.rbf.checks",
    "bot.services.roster": "bot.services.core.roster",
    "bot.services.stats": "bot.services.rbf.stats",
    "bot.services.subjects": "bot.services.core.entities",
    "bot.services.suggestions": "bot.services.play.autocomplete",
    "bot.services.tables": "bot.services.core.unit_of_work",
    "bot.services.tracker": "bot.services.play.tracker",
    "bot.services.undo": "bot.services.core.undo",
    "cogs.attacks": "cogs.rbf.attacks",
    "cogs.cards": "cogs.faith.hands",
    "cogs.confrontations": "cogs.faith.confrontations",
    "cogs.gm": "cogs.overruling",
    "cogs.rolls": "cogs.rbf.rolls",
    "cogs.ui.advancement": "cogs.views.advancement",
    "cogs.ui.attacks": "cogs.views.rbf.attacks",
    "cogs.ui.builder": "cogs.views.builder",
    "cogs.ui.callers": "cogs.ui.context",
    "cogs.ui.calls": "cogs.views.rbf.group_checks",
    "cogs.ui.campaigns": "cogs.views.campaigns",
    "cogs.ui.chances": "cogs.views.rbf.odds",
    "cogs.ui.characters": "cogs.views.characters",
    "cogs.ui.confrontations": "cogs.views.faith.confrontations",
    "cogs.ui.guide": "cogs.views.guide",
    "cogs.ui.hands": "cogs.views.faith.hands",
    "cogs.ui.pictures": "cogs.views.canvas",
    "cogs.ui.receipts": "cogs.views.receipts",
    "cogs.ui.rolls": "cogs.views.rbf.rolls",
    "cogs.ui.sheets": "cogs.views.sheets",
    "cogs.ui.sheets.faith": "cogs.views.faith.sheet",
    "cogs.ui.sheets.rbf": "cogs.views.rbf.sheet",
    "cogs.ui.tracker": "cogs.views.tracker",
    "rules.house": "rules.house_rules",
    "rules.questions": "rules.builder_steps",
    "rules.reader": "rules.sheet_reader",
    "rules.readings": "rules.changes",
    "rules.values": "rules.fields",
}
# Each name under its released module, and where it is now. `Class.member` is a renamed method or property.
NAMES = {
    "bot.services.awards:skill": "bot.services.faith.awards:skill",
    "bot.services.burns:Use": "rules.rbf.checks:Burn",
    "bot.services.characters:Shown": "bot.services.play.characters:SheetView",
    "bot.services.clock:MOST_ROUNDS": "bot.services.faith.clock:MOST_ROUNDS",
    "bot.services.clock:maintenance": "bot.services.faith.clock:maintenance",
    "bot.services.clock:round_token": "bot.services.faith.clock:round_token",
    "bot.services.clock:set_ambience": "bot.services.faith.clock:set_ambience",
    "bot.services.confrontations:Standing": "bot.services.faith.standings:Standing",
    "bot.services.confrontations:numbers": "bot.services.faith.standings:numbers",
    "bot.services.confrontations:view": "bot.services.faith.standings:view",
    "bot.services.health:act": "bot.services.faith.actions:act",
    "bot.services.health:energy": "bot.services.rbf.energy:energy",
    "bot.services.health:first_aid": "bot.services.faith.actions:first_aid",
    "bot.services.records:Call": "bot.services.rbf.record_types:Call",
    "bot.services.records:CheckRoll": "bot.services.rbf.record_types:CheckRoll",
    "bot.services.records:Contest": "bot.services.faith.record_types:Contest",
    "bot.services.records:Milestone": "bot.services.faith.record_types:Milestone",
    "bot.services.records:Nomination": "bot.services.faith.record_types:Nomination",
    "bot.services.rolls:Rolled": "bot.services.rbf.posted_rolls:Rolled",
    "bot.services.rolls:controlled": "bot.services.rbf.posted_rolls:controlled",
    "bot.services.rolls:may_see": "bot.services.rbf.posted_rolls:may_see",
    "bot.services.rolls:reveal": "bot.services.rbf.posted_rolls:reveal",
    "bot.services.rolls:show": "bot.services.rbf.posted_rolls:show",
    "bot.services.rolls:view": "bot.services.rbf.posted_rolls:view",
    "bot.services.rolls:visible": "bot.services.rbf.posted_rolls:visible",
    "bot.services.subjects:flatten": "bot.services.core.differences:flatten",
    "bot.services.subjects:nest": "bot.services.core.differences:nest",
    "bot.services.suggestions:attributes": "bot.services.faith.autocomplete:attributes",
    "bot.services.suggestions:faith_skills": "bot.services.faith.autocomplete:faith_skills",
    "bot.services.suggestions:gods": "bot.services.faith.autocomplete:gods",
    "bot.services.suggestions:holders": "bot.services.faith.autocomplete:holders",
    "bot.services.suggestions:listed_skills": "bot.services.rbf.autocomplete:listed_skills",
    "bot.services.suggestions:listed_talents": "bot.services.rbf.autocomplete:listed_talents",
    "bot.services.suggestions:opponents": "bot.services.faith.autocomplete:opponents",
    "bot.services.tables:Caller": "bot.services.core.game_table:Caller",
    "bot.services.tables:GM_ROLE_NAMES": "bot.services.core.game_table:GM_ROLE_NAMES",
    "bot.services.tables:Stale": "bot.services.core.game_table:Stale",
    "bot.services.tables:Table": "bot.services.core.game_table:GameTable",
    "bot.services.tables:Table.record": "bot.services.core.game_table:GameTable.load_record",
    "bot.services.tables:Tables": "bot.services.core.unit_of_work:UnitOfWork",
    "cogs.attacks:Attacks.call": "cogs.rbf.group_checks:GroupChecks.call",
    "cogs.attacks:answer_call": "cogs.rbf.group_checks:answer_call",
    "cogs.awards:milestone": "cogs.faith.milestones:milestone",
    "cogs.awards:milestone_form": "cogs.faith.milestones:milestone_form",
    "cogs.awards:nominate": "cogs.faith.milestones:nominate",
    "cogs.awards:nominate_form": "cogs.faith.milestones:nominate_form",
    "cogs.awards:refresh": "cogs.faith.milestones:refresh",
    "cogs.clock:Clock.maintenance": "cogs.faith.actions:Actions.maintenance",
    "cogs.clock:next_round": "cogs.faith.actions:next_round",
    "cogs.fights:lay_top": "cogs.faith.initiative:lay_top",
    "cogs.health:Health.energy": "cogs.rbf.energy:Energy.energy",
    "cogs.health:Health.firstaid": "cogs.faith.actions:Actions.firstaid",
    "cogs.health:Health.take_action": "cogs.faith.actions:Actions.take_action",
    "cogs.ui.advancement:award_form": "cogs.views.faith.milestones:award_form",
    "cogs.ui.advancement:board": "cogs.views.faith.milestones:board",
    "cogs.ui.advancement:nomination_form": "cogs.views.faith.milestones:nomination_form",
    "cogs.ui.pictures:faces": "cogs.views.rbf.pictures:faces",
    "cogs.ui.pictures:hand": "cogs.views.faith.pictures:hand",
    "cogs.ui.pictures:odds": "cogs.views.rbf.pictures:odds",
    "cogs.ui.sheets:LOOKS": "cogs.views.released:LOOKS",
    "cogs.ui.sheets:Look": "cogs.views.released:Look",
    "cogs.xp:burn": "cogs.rbf.xp_burns:burn",
    "cogs.xp:feature": "cogs.rbf.xp_burns:feature",
}


def _old_name(old_module: str, name: str) -> object:
    """Serve as a module's `__getattr__`, so that a moved name is imported only when it is asked for."""
    if (new := NAMES.get(f"{old_module}:{name}")) is None:
        raise AttributeError(f"module {old_module!r} has no attribute {name!r}")
    return resolve_name(new)


def _add_old_names(old_module: str, module: ModuleType) -> None:
    vars(module)["__getattr__"] = partial(_old_name, old_module)
    for old, new in NAMES.items():
        where, _colon, path = old.partition(":")
        if where == old_module and "." in path:
            owner, _dot, member = path.partition(".")
            setattr(getattr(module, owner), member, resolve_name(new))


class _OldPaths(MetaPathFinder, Loader):
    """Puts the new module in `sys.modules` under the old name."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MODULES:
            return ModuleSpec(name, self)
        if not any(old.startswith(f"{name}:") for old in NAMES):
            return None
        # The module stayed, and only some of its names went.
        found = PathFinder.find_spec(name, path)
        if found:
            found.loader, found.loader_state = self, found.loader
        return found

    def exec_module(self, module: ModuleType) -> None:
        name, spec = module.__name__, module.__spec__
        if spec and name not in MODULES:
            spec.loader = module.__loader__ = spec.loader_state
            spec.loader_state.exec_module(module)
        else:
            module = sys.modules[name] = import_module(MODULES[name])
            # A package that became a module still leads to what it held.
            if any(old.startswith(f"{name}.") for old in MODULES):
                module.__path__ = []
        _add_old_names(name, module)


def install() -> None:
    """Make the old paths and names importable."""
    if not any(isinstance(finder, _OldPaths) for finder in sys.meta_path):
        sys.meta_path.insert(0, _OldPaths())
