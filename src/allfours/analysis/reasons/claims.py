"""All that a reason may say. Each kind has one wording, and a test of its own against the cards."""

from dataclasses import dataclass
from enum import Enum, unique

from allfours.core.cards import Action, Cards, Suit


@unique
class Kind(Enum):
    """`voice.py` fills in the braces, and each game's own words."""

    # What a card does to the trick. These follow the card's name.
    WINS = "wins the trick"
    SECURES = "makes sure of the trick for {your} side"
    BEATS = "beats {whose} {card}"
    TRUMPS = "trumps {whose} {card}"
    OVERTRUMPS = "overtrumps {whose} {card}"
    OVERTAKES = "takes over from {whose} {card}"
    HANGS = "hangs {whose} jack"
    CAPTURES = "captures {whose} {prize}"
    GOES_AFTER = "goes after {whose} {prize}"
    COVERS = "covers {whose} {prize}"
    BRINGS_HOME = "brings {your} {prize} home"
    TRIES_HOME = "tries to bring {your} {prize} home, with {who} still to play"
    RUNS_THE_RISK = "risks {your} {prize}, with {who} still to play"
    BANKS = "banks {n} toward Game"
    PLAYS_FOR = "plays for the {n} toward Game in this trick"
    TAKES_THE_LEAD = "puts {me} on lead"
    WINS_THE_DRAW = "earns the {card} from the stock"
    FEEDS_PRIZE = "puts {your} {prize} safely on {whose} trick"
    FEEDS = "adds {n} toward Game to {whose} trick"
    TRUSTS_PRIZE = "trusts {your} {prize} to {whose} {card2}"
    TRUSTS = "backs {whose} {card} with {n} toward Game"
    COUNTS_ON = "adds {n} toward Game, counting on {who} to take the trick"
    LEAVES = "leaves the trick to {whose} {card}"
    LEAVES_A_TRY = "leaves {who} to try for the trick"
    LEAVES_THE_DRAW = "lets {who} have the {card} from the stock"
    DUCKS_EMPTY = "lets an empty trick go"
    DUCKS = "lets {whose} {card} go by"
    GIVES_NOTHING = "gives nothing away"
    GIVES_LITTLE = "gives away only {n} toward Game"
    GIVES_PIPS = "throws {n} toward Game under {whose} {card}"
    GIVES_PRIZE = "puts {your} {prize} under {whose} {card2}"
    LEAVES_IT_OPEN = "can be beaten by {who}"
    MISSES = "lets {whose} {prize} get away"
    WASTED_UNDER = "is wasted under {whose} {card}"
    WASTES = "is spent on a trick with nothing in it"

    # What a lead does.
    MAKES_TRUMP = "makes {suit} trump"
    UNBEATABLE = "cannot be beaten"
    DRAWS_TRUMPS = "draws trumps"
    CLEARS_THE_WAY = "draws trumps ahead of {your} {prize}"
    FISHES = "may catch the {prize}"
    LOSES_ONLY_TO = "loses only to the {either}"
    BEST_OF_SUIT = "is the best {suit1} left"
    NEAR_THE_TOP = "has only the {cards} above it in {suit}"
    CHEAP_TRUMP = "leads trumps without risking a point"
    CHEAP_LEAD = "is a cheap lead"
    SMALL_STAKE = "risks only {n} toward Game"
    STAKES = "puts {n} toward Game at risk"
    TRIES_TO_CASH = "tries to run {n} toward Game through"

    # What playing it leaves in the hand.
    KEEPS_PRIZE = "keeps {your} {prize} for a safer trick"
    KEEPS_CATCHER = "saves the {card} to catch the {prize2}"
    KEEPS_GUARD = "keeps the {card} to guard {your} {prize2}"
    KEEPS_TEN = "keeps the {card} out of harm's way"
    KEEPS_TRUMPS = "saves {your} {trumps}"
    KEEPS_LAST_TRUMP = "saves {your} only trump"
    KEEPS_BEST = "keeps the {card}, the best {suit1} left"
    KEEPS = "keeps the {card} for later"

    # The table. These, and all below, are clauses that can stand alone.
    FORCED = "it is the only card that {you} may play"
    CANNOT_BEAT = "{you} cannot beat {whose} {card}"
    CANNOT_BEAT_IT = "{you} have nothing that beats it"
    PLAYS_LAST = "nobody plays after {me}"
    CAN_BE_BEATEN = "{who} can still beat it"
    ONLY_A_TRUMP = "only a trump can beat it"
    SHOWED_OUT = "{who} showed out of {suit}"
    PARTNER_CAN_FEED = "{who} can safely put the {prize} on it"
    LAST_OF_SUIT = "it is {your} last {suit1}, so {you} can trump the next"
    IS_WORTH = "the {prize} is worth {n_points}"
    LOW_IS_HELD = "it scores Low whoever takes it"
    STOCK_SHOWS = "the winner draws the {card}"
    SETTLES_GAME = "that settles Game"
    LEADS_FOR_GAME = "that puts {us} ahead for Game, {number} to {against}"
    GAME_IS_GONE = "Game is already out of reach"
    MAKES_THE_BID = "that makes {our} {contract}"
    SETS_THE_BID = "that sets {whose} {contract}"

    # The hand.
    HOLDS = "{you} hold the {ranks} of {suit}"
    HOLDS_THERE = "{you} hold the {ranks}"
    HOLDS_MANY = "{you} hold {trumps}, with the {ranks}"
    HOLDS_ONE = "{your} only {suit1} is the {ranks}"
    HOLDS_NONE = "{you} hold no {suit1}"
    SURE_OF = "{you_are} sure of {points}"
    BEST_SUIT = "{your} best suit is {suit}, with the {ranks}"
    NO_TOP_CARDS = "{you} hold no ace, king or jack"
    GAME_CARDS = "{you} have the {cards} toward Game"

    # Begging.
    GIFT_OR_RUN = "the dealer must give {us} a point or change trump"
    NO_GIFT = "the dealer must run the cards, since a point would end the game"
    GIFT_AND_POINTS = "if the dealer gives, {we} get a point and are still sure of {points}"
    OTHER_SUIT = "a new trump could be {suit}, where {you} hold the {ranks}"
    GIFT_PUTS = "the point puts {them} on {number}"
    GIFT_WOULD_PUT = "a point would put {them} on {number}"
    GIFT_WOULD_LOSE = "a point would give {them} the game"
    KICK_COULD_LOSE = "after a run, the next card turned could win the dealer the game"
    KICKS_AGAIN = "a run would give the dealer another card to score on"
    KICK_COULD_WIN = "the next card turned could win {us} the game"

    # Bidding.
    PARTNER_HAS_IT = "{who} already bid {bid}"
    TAKES_IT_OVER = "that takes it from {who}, who bid {bid}"
    NO_BID_LEFT = "{whose} bid cannot be topped"
    STUCK = "nobody bid, so as dealer {you_are} stuck"
    DEALER_WILL_BE_STUCK = "if nobody bids, the dealer is stuck with it"
    EQUALS = "as dealer {you} can take it without going higher"
    HIGH_ENOUGH = "nobody is left to outbid {me}"
    BID_WINS = "making it wins the game"
    MOON_STAKE = "that needs every point, and failing costs {number}"
    ONLY_A_BID_WINS = "only a bid of {our} own can win the game"
    THEIR_BID_WINS = "{whose} {contract} would win {them} the game"

    # A call whose hand is still partly secret.
    LEAST_OPEN = "the least that {you} could bid was {bid}"
    BIDS_LEAST = "it was the least that {you} could bid"
    JUMPS = "{you} could have bid as little as {bid}"
    HELD_TRUMPS = "in {suit}, which became trump, {you} held the {ranks}"
    HELD_NO_TRUMP = "{you} held nothing in {suit}, which became trump"
    HAND_UNSHOWN = "that hand was thrown in unseen"
    SUIT_UNTOLD = "the bid may have been for another suit"
    SHOWN_SINCE = "of {your} {suit}, play has shown the {ranks}"
    NONE_SHOWN_SINCE = "play has shown no {suit1} from that hand"

    # Throwing.
    THROWS_NOTHING = "nothing goes that counts toward Game"
    THROWS_NO_POINT = "no trump that scores goes"
    LEFT_WITH = "{you} keep {trumps} and the {cards}"
    LEFT_WITH_TRUMPS = "{you} keep {trumps}"
    LEFT_WITH_PLAIN = "{you} have no trump, and keep the {cards}"
    LEFT_VOID = "that leaves {me} no {suit}, ready to trump them"
    DRAWS = "{you} draw {n}"

    # The score.
    NEEDS = "{we} need only {n_points}"
    THEY_NEED = "{they_are} only {n_points} from the game"
    FORCED_WIN = "that wins the game, however the other cards lie"
    HIGH_WINS = "High is counted first, so that is the game"

    # What the simulations found.
    TAKES = "{we} take {points} {often}"
    COMES_HOME = "{your} {prize} comes home {often}"
    MAKES_IT = "{we} make it {only_often}"
    OUR_BID_IS_MADE = "{we} make the bid {only_often}"
    WOULD_MAKE = "{a_bid} would be made {only_often}"
    LONG_SHOT = "it is a long shot"
    HOPELESS = "{a_bid} would be hopeless"
    BID_FAILS = "{whose} bid is set {often}"
    OUTBID = "someone goes higher {often}"
    LIKELY_OUTBID = "someone will probably go higher"
    IMPROVES = "that gives {us} a better chance of {points}: {often}"
    IMPROVES_HOME = "that way {your} {prize} comes home {often}"
    IMPROVES_BID = "that way {we} make the bid {often}"
    IMPROVES_SET = "that way {whose} bid is set {often}"
    ALWAYS_WON = "it won the game in every deal tried"
    ALL_BUT_LOST = "the game is all but lost, so this plays for the deal's points"
    ALL_BUT_WON = "the game is all but won, so this plays for the deal's points"

    # What outweighs a drawback, against the `other` choice.
    SET_OUTWEIGHS = (
        "even so, a set costs {number}, and {other} scores {us} {margin} less on average"
    )
    SET_EVENS = "even so, it is close: a set costs {number}, and passing scores {us} {margin}"
    SCORES_MORE = "even so, {other} scores {us} {margin} less on average"
    CONCEDES = "even so, {other} lets {rivals} score {margin} more on average"
    CONCEDES_NEAR = (
        "even so, {they_are} only {n_points} from the game, "
        "and {other} lets {rivals} score {margin} more"
    )
    WINS_MORE = "even so, at this score {other} wins the game less often"
    WINS_MORE_NEAR = (
        "even so, {they_are} only {n_points} from the game, and {other} wins it less often"
    )
    NO_BETTER_SUIT = "even so, no other suit makes it more often"
    NO_BETTER = "even so, {other} is not clearly better"


@dataclass(frozen=True, slots=True)
class Claim:
    kind: Kind
    cards: Cards = ()
    seats: tuple[int, ...] = ()
    number: int = 0
    against: int = 0
    suit: Suit | None = None
    points: tuple[str, ...] = ()
    """Names from the rules' row."""
    chance: float = 0.0
    other: Action | None = None
    margin: float = 0.0
    """In points."""


@dataclass(frozen=True, slots=True)
class Reason:
    """A sentence on the action, made of the `main` claims, and one more for each note."""

    action: Action
    trump: Suit | None
    """As it is, or as the action would have it, unless that is secret. It names the cards."""
    main: tuple[Claim, ...]
    notes: tuple[Claim, ...] = ()
    despite: bool = False
    """Whether the second of the main claims goes against the first."""
    throw: Cards | None = None
    """All the cards that go, where the action is part of a throw."""

    @property
    def claims(self) -> tuple[Claim, ...]:
        return self.main + self.notes
