"""Giving the party their companies again, once a battle has scattered them."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import TypeVar

from battlemap.rules.armies.force import Force
from battlemap.rules.armies.muster import Arm, arm_of
from battlemap.rules.armies.party.posts import companies_for
from battlemap.rules.armies.party.seat import Seat
from battlemap.rules.armies.troop import Troop
from battlemap.rules.core.characters import Character, Fate, Role
from battlemap.rules.core.names import fold
from battlemap.rules.core.schema import Library
from battlemap.rules.grid.heroes.classes import Post

F = TypeVar("F", bound=Force)


def posts_in(force: Force) -> dict[Post, list[str]]:
    """List the troops that would stand at each post, best first."""
    manned = {machine.guard: machine for machine in force.machines}
    arms = {each.id: arm_of(each, manned.get(each.id)) for each in force.units}
    wanted = {Post.FRONT: Arm.FOOT, Post.SHOOTERS: Arm.SHOOTERS, Post.HORSE: Arm.HORSE}
    posts = {post: [key for key in arms if arms[key] is arm] for post, arm in wanted.items()}
    # Foot is drawn up in the order of the roster.
    return posts | {Post.BEHIND: posts[Post.FRONT][:0:-1], Post.ANYWHERE: list(arms)}


def reunited(
    force: F,
    set_out_with: Mapping[str, str | None],
    away: Collection[str],
    library: Library,
    marches: Callable[[Troop], object] = lambda troop: troop.groups,
) -> F:
    """Put each of the party at the head of their player's company or, if that is gone, of another.

    `set_out_with` has each hero's troop as the battle began. Those who are `away` never came to the field,
    and are left as they are. `marches` says whether a troop has anybody to lead.
    """
    troops = {troop.id: troop for troop in force.units}
    # With nobody fit, the heroes stay by their wounded.
    able = [key for key, troop in troops.items() if marches(troop)]
    able = able or [key for key, troop in troops.items() if troop.count("living")]
    gone, here = troops.keys() - able, [key for key in able if key not in away]
    party = [h for h in force.heroes if h.player and h.role is Role.HERO and h.fate is Fate.WELL]
    party = [hero for hero in party if hero.id not in away]

    def own(hero: Character) -> list[str]:
        return [key for key, troop in troops.items() if fold(troop.player) == fold(hero.player)]

    def move(hero: Character, to: str, *, leads: bool) -> None:
        for key, troop in troops.items():
            if key != to and hero.id in troop.riders:
                leader = None if troop.leader == hero.id else troop.leader
                troops[key] = replace(
                    troop, riders=tuple(k for k in troop.riders if k != hero.id), leader=leader
                )
        riders = tuple(dict.fromkeys((*troops[to].riders, hero.id)))
        troops[to] = replace(troops[to], riders=riders)
        if leads:
            troops[to] = replace(troops[to], leader=hero.id, player=hero.player)

    bereft, taken = list[Character](), set[str]()
    # Of one player's two heroes, whoever leads a company already keeps it.
    for hero in sorted(party, key=lambda hero: all(troops[key].leader != hero.id for key in own(hero))):
        began = set_out_with.get(hero.id)
        if theirs := [key for key in own(hero) if key in here and key not in taken]:
            to = max(theirs, key=lambda key: (troops[key].leader == hero.id, key == began))
            move(hero, to, leads=True)
            taken.add(to)
        elif not gone.isdisjoint([began, *own(hero)]):
            bereft.append(hero)
    for key in {key for hero in party for key in own(hero)} & gone:
        troops[key] = replace(troops[key], player="")

    # A remnant would be left out of the next battle, and its hero would be adrift again.
    hosts = [key for key in here if not troops[key].is_remnant] or here
    leaving = {None, *(hero.id for hero in bereft)}
    free = [key for key in hosts if not troops[key].player and troops[key].leader in leaving]
    seats = [Seat(hero.player, hero.name, hero.character_class) for hero in bereft[: len(free)]]
    posts = posts_in(Force(units=tuple(troops[key] for key in free), machines=force.machines))
    for hero, key in zip(bereft, companies_for(seats, posts, free, library), strict=False):
        move(hero, key, leads=True)
    for hero in bereft[len(free) :] if hosts else ():
        move(hero, min(hosts, key=lambda key: len({*troops[key].riders} - {hero.id})), leads=False)
    return replace(force, units=tuple(troops.values()))
