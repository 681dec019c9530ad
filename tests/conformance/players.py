"""Ways to play any system without knowing its rules."""

import json

import msgspec

import demesne
from demesne import Act, AddModifier, Answer, BringEvent, Play
from demesne.campaign.views.view import WINDOW


def waiting(campaign):
    """The view of a domain that has a question, if any has."""
    views = (campaign.view(domain=name) for name in campaign.view().domains)
    asked = sorted((view for view in views if view.question), key=lambda view: view.question.topic == WINDOW)
    return asked[0] if asked else None


def random_rules(system, rng):
    return {ruling["id"]: rng.choice(list(ruling["options"])) for ruling in demesne.rules(system)["rulings"]}


def random_command(campaign, reference, rng):
    """Something that is allowed now, or None if the campaign has ended."""
    view = waiting(campaign)
    if view is None:
        view = campaign.view()
        return None if all(campaign.view(domain=name).ended for name in view.domains) and not view.phase else Play()
    question, chance = view.question, rng.random()
    if chance < 0.12:
        return BringEvent(rng.choice(reference["events"])["id"], domain=view.id)
    if chance < 0.15:
        target = rng.choice(reference["modifiers"])["id"]
        return AddModifier(
            target, rng.randint(-2, 4), turns=rng.randint(1, 3), secret=rng.random() < 0.5, domain=view.id
        )
    if question.topic != WINDOW:
        number = [] if question.low is None else [str(rng.randint(question.low, min(question.high, question.low + 3)))]
        return Answer(rng.choice([*question.options, *number]), question.id, domain=view.id)
    if chance < 0.3 and isinstance(advice := view.suggestion(), tuple):
        return Act(*advice, domain=view.id)
    return (chance < 0.75 and random_action(view, rng)) or Act("done", domain=view.id)


def random_action(view, rng):
    allowed = [offer.id for offer in view.actions() if not offer.refusal]
    if not allowed:
        return None
    action, chosen = rng.choice(allowed), {}
    for field in view.fields(action):
        if field.required or (field.kind != "text" and rng.random() < 0.4):
            if field.options:
                values = [offer.id for offer in view.options(action, field.name, chosen) if not offer.refusal]
            else:
                values = {"number": [field.low, field.low + 1], "flag": [True, False]}.get(field.kind)
            if values is None:
                values = [field.example if field.example.isdecimal() else f"Name {rng.randrange(1000)}"]
            if values:
                chosen[field.name] = rng.choice(values)
            elif field.required:
                return None
    return None if view.price(action, chosen).refusal else Act(action, chosen, domain=view.id)


def play_randomly(campaign, rng, commands):
    """Yields after each command that changed something."""
    reference = campaign.rules()
    for _ in range(commands):
        command = random_command(campaign, reference, rng)
        if command is None:
            return
        try:
            report = campaign.apply(command)
        except demesne.Refusal:
            if not isinstance(command, BringEvent):
                raise
        else:
            if report.entries:
                yield command


def snapshot(campaign):
    """As text, so that the order of keys counts."""
    return json.dumps([campaign.view(domain=name).as_json() for name in campaign.view().domains])


def all_shown_to(campaign, player):
    """Everything that a player can be shown of the present."""
    shown = []
    for name in campaign.view(player).domains:
        view = campaign.view(player, name)
        shown += [view.as_json(), view.sheet(), view.outlook(), view.actions(), view.suggestion()]
        shown += [view.why(stat) for stat in view.stats]
    return msgspec.json.encode(shown)
