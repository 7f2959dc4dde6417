/**
 * What the laptop sends. `game_json.py` and `room_json.py` write it, with every text in the page's
 * language already. Only the type checker reads this file.
 *
 * @typedef {{name: string, symbol: string, tint: string, isBright: boolean}} Colour
 *
 * @typedef {object} Face
 * @property {string} name In full, for screen readers.
 * @property {string} label
 * @property {string} symbol
 * @property {Colour | null} colour
 * @property {Face[]} parts
 *
 * @typedef {{id: number, face: Face | null, back: Face | null}} Card
 *
 * @typedef {object} Pile
 * @property {string} label
 * @property {number} count
 * @property {Card | null} top
 * @property {Colour | null} highlight
 * @property {boolean} isLarge
 * @property {boolean} isSpread
 * @property {Card[]} cards Of a spread pile.
 * @property {(string | null)[]} playedBy
 * @property {number} columns
 * @property {string | null} owner
 *
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} colour
 * @property {number} score
 * @property {string} points
 * @property {string} team
 * @property {string} count
 * @property {string} tag
 * @property {string} note
 * @property {boolean} isAway
 * @property {boolean} isAwaited
 * @property {Card[]} cards
 *
 * @typedef {object} Several How a move takes several cards. All are named by their ids.
 * @property {number[]} cards
 * @property {number[]} counts
 * @property {number[][] | null} selections Null if any will do, or only the laptop can tell.
 * @property {string} howMany
 *
 * @typedef {{min: number, max: number, step: number, stride: number}} Amount
 * @typedef {{id: string, label: string, text: string}} Field
 * @typedef {{text?: string, cards?: number[], amount?: number, fields?: Record<string, string>}} Details
 *
 * @typedef {object} Move
 * @property {string} id
 * @property {string} name
 * @property {string} label
 * @property {string} choice The label's last part, if the move is one of several choices.
 * @property {Colour | null} colour
 * @property {string | null} role
 * @property {Card | null} card
 * @property {boolean} takesText
 * @property {boolean} isAside
 * @property {boolean} isCall A call or a catch. Its button looks the same whether or not it is open.
 * @property {string} hint
 * @property {Several | null} several
 * @property {Amount | null} amount
 * @property {Field[]} fields
 *
 * @typedef {{label: string, do: string, text: string}} Action
 * @typedef {{text: string, detail: string, actions: Action[], decline: Action | null, blocks: boolean}} Question
 * @typedef {{above: string, word: string, below: string, rows: string[][], mood: Mood | null}} Banner
 * @typedef {"good" | "bad"} Mood
 * @typedef {{name: string, colour: string, score: number, won: boolean}} Rank
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {string[]} facts
 * @property {boolean} dark
 * @property {boolean} typing
 * @property {boolean} hasHands
 * @property {boolean} scoreLeads A seat's score says more than how many cards it holds.
 * @property {number} direction
 * @property {number} ask
 * @property {number | null} limit The seconds that the ask lasts.
 * @property {boolean} countIn
 * @property {boolean} isRace
 * @property {string | null} me
 * @property {Seat[]} seats
 * @property {Pile[]} piles
 * @property {Card[]} hand
 * @property {string} summary
 * @property {Move[]} moves
 * @property {Record<string, string>} keys
 * @property {boolean} catchIsLocked
 * @property {Banner | null} banner
 * @property {{call: string, text: string, progress: number | null}} status
 * @property {number | null} opensAt The milliseconds into the ask until which others have a start.
 * @property {{text: string, move: string, cards: number[]} | null} advice
 * @property {boolean} mayAskForHint
 * @property {Question | null} question
 * @property {Action[]} actions
 * @property {string} leaveWarning
 * @property {{headline: string, ranking: Rank[], recap: string[]} | null} outcome
 *
 * @typedef {{value: string, label: string}} Choice
 * @typedef {{label: string, isTicked: boolean, ifToggled: string}} TickBox
 *
 * @typedef {object} Option
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {string} value
 * @property {string} shown
 * @property {TickBox[] | null} boxes If it takes several values.
 * @property {Choice[]} choices
 *
 * @typedef {{name: string, colour: string, note: string, isMe: boolean, isBot: boolean}} Person
 *
 * @typedef {object} Room
 * @property {string} name
 * @property {string} title
 * @property {string} game
 * @property {string} tagline
 * @property {string} tally
 * @property {string} watching
 * @property {string} tooMany
 * @property {Person[]} people
 * @property {Option[]} options
 * @property {Choice[]} games
 * @property {boolean} isMine
 * @property {string} note
 * @property {string} problem
 *
 * @typedef {object} Entrance
 * @property {string} name
 * @property {string} title
 * @property {Person[]} people
 * @property {{name: string, label: string}[]} vacant
 * @property {string} problem
 * @property {string} otherLink
 *
 * @typedef {{knock: {name: string, text: string} | null, removable: string[]}} Door
 * @typedef {{link: string, address: string, rows: string[]}} Invitation
 * @typedef {{title: string, paragraphs: string[]}} Lesson
 * @typedef {{ask: number, ms: number, is_running: boolean, owed: number | null}} LaptopClock
 *
 * @typedef {object} Line
 * @property {"start" | "event" | "alarm" | "chat" | "notice"} kind
 * @property {string} text
 * @property {string} [name]
 * @property {Mood | null} [mood]
 *
 * @typedef {Record<string, string>} Words See `wording.py`.
 *
 * @typedef {object} Parts Each is sent only when it has changed.
 * @property {Words} [words]
 * @property {Choice[]} [languages]
 * @property {Entrance} [entrance]
 * @property {boolean} [isKnocking]
 * @property {Refusal} [refusal]
 * @property {boolean} [isFirst] Of those from inside the table.
 * @property {Door} [door]
 * @property {Room} [room]
 * @property {Lesson} [lesson]
 * @property {Invitation} [invitation]
 * @property {Game | null} [game]
 * @property {LaptopClock} [clock]
 * @property {Line[]} [lines]
 * @property {boolean} [replaced] Another tab has this seat's stream now.
 *
 * @typedef {{error: string, remedy: "code" | "name" | "anew" | "wait" | "none"}} Refusal
 *
 * @typedef {object} Screen What fills the page: the way in, the waiting room, the table or the scores.
 * @property {HTMLElement} root
 * @property {() => void} update
 */

export {};
