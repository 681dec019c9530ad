"""Small helpers for tests that sit at a campaign."""

from demesne import GM


def story(campaign, actor=GM, **options):
    return "\n".join(line.text for entry in campaign.log(actor, **options) for line in entry.lines)


def kingdom(campaign):
    return campaign.view().state["domains"]["kingdom"]


def stat(campaign, name):
    return campaign.view().stats[name]


def topic(campaign):
    question = campaign.view().question
    return question and question.topic
