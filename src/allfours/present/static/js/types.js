/**
 * What a page is sent, as allfours.present makes it.
 *
 * @typedef {{seat: number, card: string}} Play
 * @typedef {{card: string, trump: boolean, action: string | null, why: string}} Held
 * @typedef {{name: string, side: number, cards: number, call: string, tricks: number,
 *   open: string[] | null}} Seat
 * @typedef {{name: string, detail: string, card: string | null, pips: number | null,
 *   side: number | null, points: string, wins: boolean}} CountLine
 * @typedef {{kind: "count", deal: number, text: string, pips: string, scores: number[],
 *   lines: CountLine[]}} Count
 * @typedef {Count | {text: string} & (
 *   | {kind: "said" | "redeal"}
 *   | {kind: "deal", scores: number[]}
 *   | {kind: "dealt", seat: number, count: number, cards: string[]}
 *   | {kind: "turn", card: string}
 *   | {kind: "call", seat: number, call: string}
 *   | {kind: "trump", suit: string}
 *   | {kind: "score", side: number, points: number, name: string}
 *   | {kind: "play", seat: number, card: string, winning: number}
 *   | {kind: "trick", seat: number, hanged: string | null}
 *   | {kind: "draw", seat: number, card: string}
 *   | {kind: "discard", seat: number, card: string | null}
 * )} Beat
 * @typedef {{winner: number | null, headline: string, detail: string}} Result
 *
 * @typedef {object} Scene
 * @property {string} title
 * @property {boolean} anticlockwise
 * @property {number} target
 * @property {number | null} you
 * @property {number} deal
 * @property {number} dealer
 * @property {number | null} toAct
 * @property {boolean} calling Whether trump is still being settled by calls.
 * @property {Seat[]} seats
 * @property {{name: string, score: number, pips: number}[]} sides
 * @property {string | null} trump
 * @property {string[]} turned
 * @property {string} turnedLabel
 * @property {{top: string | null, size: number} | null} stock
 * @property {Held[]} hand
 * @property {{action: string, label: string, detail: string}[]} calls
 * @property {number} discards
 * @property {string} prompt
 * @property {{key: string, text: string} | null} tip
 * @property {Play[]} trick
 * @property {number | null} winning
 * @property {{plays: Play[], winner: number} | null} lastTrick
 * @property {Beat[]} beats What the last action led to.
 * @property {Result | null} result
 * @property {string[]} [soFar] The deal in words, where a position is studied.
 * @property {Pick<Advice, "choices"> & Partial<Advice> & {figures?: boolean}} [advice]
 *   Without a verdict only the best choices are marked, and with `figures` their chances show.
 *
 * @typedef {{action: string, label: string, chance: number, short: string, long: string,
 *   contender: boolean, taken: boolean}} Choice
 * @typedef {{verdict: string, reason: string, choices: Choice[]}} Advice
 * @typedef {{deal: number, step: number, point: number, action: string, best: string,
 *   chance: number, loss: number, grade: string, mark: string | null, habit: string | null,
 *   reason: string, hindsight: string | null, choices: Choice[], scene: Scene, hands: string[][],
 *   link: string}} Decision
 * @typedef {{deal: number, verdict: string, decisions: Decision[]}} ReviewedDeal
 * @typedef {{verdict: string, ledger: {name: string, gain: number, text: string}[]}} Account
 * @typedef {{done: number, headline: string, start: string, end: string, deals: ReviewedDeal[],
 *   graph: {deal: number, chance: number}[], review?: Account}} Review As far as it has got.
 *
 * @typedef {{game: string, settings: string[], level: string, clock: number, match: number,
 *   chat: boolean, partner: string}} Setup
 * @typedef {{name: string, side: number, partners: string[], level: string, taken: boolean,
 *   away: boolean, host: boolean}} Place
 *
 * @typedef {object} Company
 * @property {boolean} solo
 * @property {boolean} closed
 * @property {number | null} seat
 * @property {string} name
 * @property {boolean} isHost
 * @property {boolean} mayHost
 * @property {Setup} setup
 * @property {string} query
 * @property {[players: number, settings: string[]][]} resized The same rules for other numbers.
 * @property {number[]} clocks
 * @property {string} title
 * @property {string[]} houseRules
 * @property {string | null} tournament Its address, if the table is reserved for a match.
 * @property {Place[]} seats
 * @property {string} watching
 * @property {string | null} commitment The next game's.
 * @property {{id: number, name: string, seat: number | null, text: string}[]} chat
 * @property {{heading: string, rows: {name: string, games: number, jacks: number}[]} | null} match
 * @property {string} again What the button for the next game says.
 *
 * @typedef {{secret: string, contributions: string[], jokers: number, cards: number,
 *   dealer: number, packs: string[]}} Proof
 * @typedef {{id: string, number: number, steps: number, live: boolean, people: number,
 *   undos: number, undoRequest: {text: string, voted: boolean} | null,
 *   undoOutcome: {id: number, text: string} | null, missedCount: Count | null,
 *   previous: string | null, standIns: number[], resignEnds: boolean,
 *   commitment: string, proof: Proof | null}} Contest
 * @typedef {{type: "table", turn: number, company: Company, game: Contest | null,
 *   scene: Scene | null, preparing: boolean, seconds_left: number | null}} Update
 * @typedef {{type: "problem", code: string, message: string, id?: number | null}} Problem
 * @typedef {(command: {type: string, [field: string]: unknown}) => Promise<boolean>} Send
 *   Resolves to whether it was done. If not, the player has been told why.
 */
export {};
