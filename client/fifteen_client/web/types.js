// The shapes of a view, which scene.py and questions.py make. Only the type checker reads this.

/**
 * @typedef {object} View
 * @property {number} number
 * @property {string} language its code, such as "ru"
 * @property {{on: string[], areRestored: boolean} | null} switches
 * @property {string[]} facts
 * @property {string} headline
 * @property {Line[]} news what has just happened to me, and what I can do now
 * @property {string} ifOffline what to say in its place, while the host does not answer
 * @property {number | null} secondsLeft for whoever is to move
 * @property {number | null} turn the id of my turn, while it is open
 * @property {boolean} isWatching
 * @property {boolean} isPlaying seated at a game that is not over
 * @property {Table | null} table
 * @property {{card: string, total: string} | null} peek my card, while it is hidden
 * @property {Button[]} buttons the moves, or else what the moment calls for
 * @property {Record<string, {id: string, label: string, isOffered: boolean}>} tools by command
 * @property {Button[]} reactions
 * @property {Question | null} question
 * @property {{text: string, answers: Button[]} | null} claim to a seat, which waits for my answer
 * @property {{styles: Option[], lengths: Option[]} | null} gameChoices for a lobby's owner
 * @property {Page | null} page
 * @property {string} notice why the last tap was refused
 * @property {LogLine[]} log
 * @property {ChatLine[]} chat
 * @property {Standing[]} standings
 * @property {Qr | null} qr
 * @property {RuleCard[]} ruleCards
 */

/**
 * @typedef {object} Table
 * @property {Seat[]} seats clockwise, from the one at the bottom
 * @property {number} pot
 * @property {string} potLabel
 * @property {Label} note
 * @property {string} myCard
 * @property {boolean} wantsPlayers
 * @property {string[]} settings
 */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} name
 * @property {string} nameEnd the rest of the name, which must show even if that is cut short
 * @property {string} tag
 * @property {Avatar} avatar
 * @property {boolean} isMine
 * @property {boolean} isDealer
 * @property {"moving" | "winning" | "in" | "out"} role
 * @property {string} says
 * @property {number} chips
 * @property {number} bet
 * @property {Card[]} cards
 * @property {string} cardsInWords
 * @property {Label} status
 * @property {Label} total
 */

/**
 * @typedef {string | null} Card such as "Th", or null if it is face down
 * @typedef {{style: string, text: string}} Label
 * @typedef {{id: string, command: string, label: string, note: string}} Button
 * @typedef {Button & {isChosen: boolean}} Option
 * @typedef {{colour: number | null, initial: string, face: string}} Avatar
 * @typedef {{text: string, tone: string}} Line
 * @typedef {{number: number, name: string, text: string, isMine: boolean}} ChatLine
 * @typedef {{number: number, text: string, tone: string, isOnTable: boolean}} LogLine
 * @typedef {{squares: string, address: string}} Qr rows of 0 and 1, with spaces between
 * @typedef {{title: string, text: string, cards: Card[]}} RuleCard
 * @typedef {{title: string, banner: string, lines: string[], folded: string[], buttons: Button[],
 *   showsStandings: boolean,
 *   showsQr: boolean, close: string}} Page
 * @typedef {{place: number | null, name: string, isMine: boolean, score: string, detail: string,
 *   record: string, chart: number[]}} Standing
 */

/**
 * @typedef {{id: string, text: string, isAboutTurn: boolean, cancel: string}} Asked
 * @typedef {Asked & {kind: "list" | "confirm", options: Button[], isMenu: boolean}} ListQuestion
 * @typedef {Asked & {kind: "text", answer: string, submitLabel: string, suggestion: string,
 *   isSecret: boolean}} TextQuestion
 * @typedef {Asked & {kind: "amount", answer: string, least: number, most: number,
 *   outOfRange: string, presets: {label: string, amount: number}[]}} AmountQuestion
 * @typedef {{label: string, value: string, note: string, problem: string, previous: string,
 *   next: string, edit: string}} Field
 * @typedef {Asked & {kind: "form", fields: Field[], submit: Button, more: Button | null}} Form
 * @typedef {ListQuestion | TextQuestion | AmountQuestion | Form} Question
 */

/**
 * The room's screen, which room_scene.py makes. Exactly one of the last three is there.
 * @typedef {object} RoomView
 * @property {number} number
 * @property {string} language its code, such as "ru"
 * @property {string[]} facts
 * @property {string} notice why play has stopped, or what someone has to do
 * @property {string} banner
 * @property {Qr | null} qr
 * @property {string} noCode why there is none
 * @property {Button | null} nextAddress
 * @property {Seat[]} seats
 * @property {number} pot
 * @property {number | null} secondsLeft
 * @property {Lobby | null} lobby
 * @property {Ending | null} ending
 * @property {Spotlight | null} spotlight
 */

/**
 * @typedef {{place: number, name: string, avatar: Avatar, score: string}} Row
 * @typedef {{title: string, rows: Row[]}} Ranking
 * @typedef {{whoStarts: string, game: string, ruleCards: RuleCard[], league: Ranking | null}} Lobby
 * @typedef {{title: string, names: string, avatars: Avatar[], feat: string}} Award
 * @typedef {{verdict: string, podium: Row[], awards: Award[], evening: Ranking | null}} Ending
 * @typedef {{seat: number, stamp: {kind: string, text: string} | null}} LargeHand
 * @typedef {{kind: "pot" | "all_in" | "drawer" | "showdown" | "uncalled", title: string,
 *   caption: string, hands: LargeHand[], bluff: string, celebration: number}} Spotlight
 */

export {};
