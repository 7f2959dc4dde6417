// Written by `python -m scripts.page_types`. Change the Python structs, and not this file.

export type ToPage =
  | Greeting
  | AtEntrance
  | Knocking
  | TurnedAway
  | Replaced
  | News;

export type Command =
  | JoinTable
  | JoinAddress
  | OpenTable
  | PlayBots
  | Learn
  | Resume
  | GiveUp
  | ListPastGames
  | OpenReplay
  | ShowStep
  | CloseReplay
  | OfferPack
  | TrustPack
  | DeclinePack
  | CheckPack
  | RemovePack
  | ListWords
  | ForgetWord
  | Rename
  | SetLanguage
  | SetBell
  | SetSort
  | GiveCode
  | Cancel
  | Diagnose
  | StandUp
  | Quit
  | CloseScores
  | KeepWords
  | Rejoin
  | Start
  | ChooseGame
  | SetOption
  | AddBot
  | SetLevel
  | MoveUp
  | Admit
  | Refuse
  | MakeMove
  | KeepDraft
  | Shout
  | Catch
  | AskForHint
  | Pause
  | Unpause
  | TakeSeatBack
  | Lend
  | Drop
  | MoveSeat
  | Stop
  | PlayOn
  | Decline
  | Withdraw
  | Say
  | Remove
  | Claim
  | GoOn
  | Leave;

export interface Words {
  askName: string;
  sitDown: string;
  watch: string;
  wasHere: string;
  code: string;
  knocking: string;
  letIn: string;
  no: string;
  removeSomeone: string;
  removeWarning: string;
  tapToType: string;
  yourTurn: string;
  ok: string;
  close: string;
  players: string;
  you: string;
  away: string;
  bot: string;
  game: string;
  options: string;
  addBot: string;
  remove: string;
  start: string;
  lesson: string;
  rulesDiffer: string;
  invite: string;
  scan: string;
  otherLaptop: string;
  menu: string;
  chat: string;
  say: string;
  send: string;
  finalScores: string;
  soundOff: string;
  soundOn: string;
  leave: string;
  leaveForGood: string;
  hand: string;
  faceDown: string;
  hiddenDie: string;
  marked: string;
  putBack: string;
  lookUp: string;
  answer: string;
  less: string;
  more: string;
  locked: string;
  later: string;
  cancel: string;
  hint: string;
  rematch: string;
  again: string;
  reconnecting: string;
  laptopGone: string;
  notSent: string;
  elsewhere: string;
  playHere: string;
  unread: string;
  log: string;
  scores: string;
  moveUp: string;
  seatOrder: string;
  level: string;
  easy: string;
  normal: string;
  hard: string;
  keys: string;
  tagline: string;
  go: string;
  back: string;
  goBackTo: string;
  giveUp: string;
  giveUpQuestion: string;
  noWayBack: string;
  nearby: string;
  whatToPlay: string;
  howMany: string;
  anyNumber: string;
  openTable: string;
  playBots: string;
  rulesFirst: string;
  learn: string;
  iPlay: string;
  whoGetsIn: string;
  knock: string;
  open: string;
  private: string;
  addGame: string;
  addGameHow: string;
  tooLarge: string;
  unreadable: string;
  checkPack: string;
  removePack: string;
  pastGames: string;
  noPastGames: string;
  latestGames: string;
  player: string;
  played: string;
  won: string;
  replay: string;
  step: string;
  forward: string;
  noTable: string;
  noPhone: string;
  checking: string;
  checkAgain: string;
  typeAddress: string;
  addressHelp: string;
  laptopCode: string;
  laptopCodeHelp: string;
  laptopAddress: string;
  sittingDown: string;
  settings: string;
  yourName: string;
  language: string;
  sound: string;
  sort: string;
  ownWords: string;
  noOwnWords: string;
  keepWords: string;
  wordsKept: string;
  folder: string;
  logFile: string;
  notAnswering: string;
  toLobby: string;
  putAside: string;
  seatIsKept: string;
  guestsGoToo: string;
  learnt: string;
  quit: string;
}

export interface Action {
  label: string;
  command: Command;
}

export interface AddBot {
  do: "bot";
}

export interface Admit {
  do: "admit";
  text?: string;
}

export interface Advice {
  sentence: string;
  move: string;
  cards: Array<number>;
  is_pending: boolean;
}

export interface AskForHint {
  do: "hint";
}

export interface AtEntrance {
  kind: "entrance";
  entrance: Entrance;
}

export interface Call {
  role: "shout" | "catch" | "pass" | "draw" | "go" | "yes" | "no";
  label: string;
  command: Command;
  move: string | null;
  is_locked: boolean;
}

export interface Cancel {
  do: "cancel";
}

export interface CardView {
  id: number;
  face: WordedFace | null;
  back: WordedFace | null;
  note: string | null;
  marked: boolean;
  is_die: boolean;
}

export interface Catch {
  do: "catch";
}

export interface Change {
  path: Array<string | number>;
  value: unknown;
}

export interface CheckPack {
  do: "check-pack";
  text?: string;
}

export interface Choice {
  value: string;
  label: string;
}

export interface ChooseGame {
  do: "game";
  text?: string;
}

export interface Claim {
  do: "claim";
  text?: string;
}

export interface CloseReplay {
  do: "close-replay";
}

export interface CloseScores {
  do: "close-scores";
}

export interface Decline {
  do: "decline";
}

export interface DeclinePack {
  do: "decline-pack";
}

export interface Diagnose {
  do: "doctor";
}

export interface Drop {
  do: "drop";
  text?: string;
}

export interface Entrance {
  heading: string | null;
  title: string;
  players: Array<RoomMember>;
  vacant: Array<Choice>;
  problem: string | null;
  other_link: string;
}

export interface Finding {
  kind: "good" | "note" | "bad";
  mark: string;
  sentence: string;
}

export interface Follow {
  page: string;
  name?: string | null;
  watches?: boolean;
  code?: string;
  language?: string;
}

export interface ForgetWord {
  do: "forget";
  language: string;
  category: string;
  word: string;
}

export interface FormField {
  id: string;
  label: string;
}

export interface GameSnapshot {
  id: string;
  info: WordedGameInfo;
  view: ViewSnapshot;
  special_rules: Array<string>;
  status: Status;
  calls: Array<Call>;
  advice: Advice | null;
  draft: Record<string, string>;
  sending: boolean;
  is_clock_running: boolean;
  owed_ms: number | null;
  hold_up: HoldUp | null;
  motions: Array<OpenMotion>;
  question: Question | null;
  actions: Array<Action>;
  droppable: Array<string>;
  seated: boolean;
  guests: Array<string>;
  leave_warning: string;
  is_practice: boolean;
  outcome: Outcome | null;
  words_file: string;
}

export interface GameTile {
  info: WordedGameInfo;
  faces: Array<WordedFace>;
  pictures: Record<string, string>;
  is_own: boolean;
}

export interface GiveCode {
  do: "code";
  text?: string;
}

export interface GiveUp {
  do: "give-up";
  text?: string;
}

export interface GoOn {
  do: "go-on";
}

export interface Greeting {
  kind: "greeting";
  language: string;
  languages: Array<Choice>;
  words: Words;
}

export interface History {
  latest: Array<PastGame>;
  totals: Array<Totals>;
}

export interface HoldUp {
  kind: "stalled" | "slow" | "catching-up" | "paused" | "lent" | "absent" | "dealing";
  sentence: string;
  progress: number | null;
  detail: string | null;
  names: Array<string>;
}

export interface JoinAddress {
  do: "join-address";
  text?: string;
}

export interface JoinTable {
  do: "join";
  text?: string;
}

export interface KeepDraft {
  do: "draft";
  move: string;
  ask: number;
  fields: Record<string, string>;
}

export interface KeepWords {
  do: "keep";
}

export interface Knocking {
  kind: "knocking";
}

export interface LaptopSnapshot {
  name: string;
  language: string;
  bell: boolean;
  sort: boolean;
  is_auto: boolean;
  needs_name: boolean;
  firewall_note: string | null;
  busy_with: string | null;
  needs_code: boolean;
  report: Array<string>;
  findings: Array<Finding>;
  is_diagnosing: boolean;
  plays: boolean;
  policy: "knock" | "private" | "open";
  largest_pack: number;
  folder: string;
  log_file: string;
  lobby: LobbySnapshot | null;
}

export interface Learn {
  do: "learn";
  text?: string;
}

export interface Leave {
  do: "leave";
}

export interface Lend {
  do: "lend";
  text?: string;
}

export interface Line {
  kind: "start" | "event" | "alarm" | "chat" | "notice" | "tip";
  text: string;
  name: string;
  mood: "good" | "bad" | null;
}

export interface ListPastGames {
  do: "past-games";
}

export interface ListWords {
  do: "words";
}

export interface LobbySnapshot {
  tables: Array<NearbyTable>;
  why_no_table: Array<string>;
  unfinished: Array<UnfinishedRow>;
  games: Array<GameTile>;
  last_game: string;
  pack_problems: Array<string>;
  pack_question: PackQuestion | null;
  history: History | null;
  replay: ReplaySnapshot | null;
  words: Array<OwnWord> | null;
}

export interface MakeMove {
  do: "make-move";
  move: string;
  ask: number;
  text?: string;
  cards?: Array<number>;
  amount?: number | null;
  fields?: Record<string, string>;
}

export interface MoveSeat {
  do: "move";
  text?: string;
}

export interface MoveSnapshot {
  id: string;
  name: string;
  label: string;
  role: "shout" | "catch" | "pass" | "draw" | "go" | "yes" | "no" | null;
  card: CardView | null;
  verb: string | null;
  choice: string | null;
  colour: WordedColour | null;
  face: WordedFace | null;
  target_card: number | null;
  target_pile: number | null;
  is_on_target: boolean;
  hint: string | null;
  takes_text: boolean;
  is_aside: boolean;
  is_call: boolean;
  is_on_card: boolean;
  cards: Array<CardView>;
  count: WordedRange | null;
  how_many: string | null;
  selections: Array<Selection>;
  is_choosy: boolean;
  amount: WordedRange | null;
  stride: number;
  first_amount: number;
  most_label: string | null;
  fields: Array<FormField>;
}

export interface MoveUp {
  do: "up";
  text?: string;
}

export interface NearbyTable {
  id: string;
  name: string;
  title: string;
  players: string;
  state: string;
  verb: string;
}

export interface News {
  kind: "news";
  is_first: boolean;
  changes: Array<Change>;
  lines: Array<Line>;
  race_ms: number;
  is_padded: boolean;
}

export interface OfferPack {
  do: "offer-pack";
  text?: string;
}

export interface OpenKnock {
  name: string;
  sentence: string;
}

export interface OpenMotion {
  kind: "lend" | "drop" | "stop" | "move" | "play-on" | "rejoin";
  target: string;
  sentence: string;
  agree: Command;
  needs_my_vote: boolean;
}

export interface OpenReplay {
  do: "replay";
  text?: string;
}

export interface OpenTable {
  do: "open";
  text?: string;
  plays?: boolean | null;
  policy?: "knock" | "private" | "open" | null;
}

export interface OptionRow {
  name: string;
  label: string;
  help: string;
  value: string;
  shown: string;
  choices: Array<Choice>;
  boxes: Array<TickBox> | null;
  neighbours: [string, string] | null;
}

export interface Order {
  number: number;
  ask: number;
  ms: number;
  command: Command;
}

export interface Outcome {
  scores: Record<string, number>;
  winners: Array<string>;
  ranking: Array<Rank>;
  headline: string;
  reason: string;
  recap: Array<string>;
  digest: string;
  file: string;
  words: Array<string>;
  failed: boolean;
}

export interface OwnWord {
  word: string;
  list_name: string;
  forget: Command;
}

export interface PackQuestion {
  sentence: string;
  warning: string | null;
  agree: Action;
}

export interface PastGame {
  id: string;
  when: string;
  title: string;
  winners: Array<string>;
  scores: Array<[string, number]>;
}

export interface Pause {
  do: "pause";
}

export interface PileSnapshot {
  label: string;
  count: number;
  top: CardView | null;
  highlight: WordedColour | null;
  large: boolean;
  spread: boolean;
  cards: Array<CardView>;
  played_by: Array<string | null>;
  columns: number;
  owner: string | null;
  id: number;
  gaps: Array<number>;
  aside: boolean;
  move: string | null;
  refusal: string | null;
}

export interface PlayBots {
  do: "solo";
  text?: string;
  level?: "easy" | "normal" | "hard";
  at_once?: boolean;
}

export interface PlayOn {
  do: "play-on";
}

export interface Progress {
  heading: string;
  run: number;
  seats: Array<[string, string]>;
  troubles: Array<Trouble>;
}

export interface Question {
  sentence: string;
  detail: string | null;
  answers: Array<Action>;
  decline: Action | null;
  blocks: boolean;
}

export interface Quit {
  do: "quit";
}

export interface Rank {
  name: string;
  colour: WordedColour;
  score: number;
  has_won: boolean;
}

export interface Refuse {
  do: "refuse";
  text?: string;
}

export interface Rejoin {
  do: "rejoin";
}

export interface Remove {
  do: "remove";
  text?: string;
}

export interface RemovePack {
  do: "remove-pack";
  text?: string;
}

export interface Rename {
  do: "name";
  text?: string;
}

export interface Replaced {
  kind: "replaced";
}

export interface ReplaySnapshot {
  info: WordedGameInfo;
  step: number;
  steps: number;
  view: ViewSnapshot;
  news: Array<string>;
}

export interface Report {
  ask: number;
  ms: number;
  orders: Array<Order>;
}

export interface Resume {
  do: "resume";
  text?: string;
}

export interface RoomMember {
  name: string;
  note: string;
  colour: WordedColour | null;
  is_me: boolean;
  level: "easy" | "normal" | "hard" | null;
  is_removable: boolean;
  can_move_up: boolean;
  partners: string | null;
}

export interface RoomSnapshot {
  name: string;
  heading: string;
  title: string;
  info: WordedGameInfo | null;
  problem: string | null;
  games: Array<Choice>;
  options: Array<OptionRow>;
  values: Record<string, boolean | number | string>;
  special_rules: Array<string>;
  members: Array<RoomMember>;
  watchers: Array<string>;
  is_mine: boolean;
  has_me: boolean;
  starts_itself: boolean;
  games_played: number;
  in_game: boolean;
  waiting_note: string;
  watching: string | null;
  too_many: string | null;
  tally: string | null;
}

export interface Say {
  do: "say";
  text?: string;
}

export interface SeatSnapshot {
  name: string;
  score: number;
  tag: string | null;
  cards: Array<CardView>;
  bot: boolean;
  away: boolean;
  partners: Array<string>;
  colour: WordedColour | null;
  note: string | null;
  confided: WordedFace | null;
  points: string;
  holding: string;
  team: string | null;
  is_ordered: boolean;
  is_laid_out: boolean;
}

export interface Selection {
  cards: Array<number>;
  counts: Array<number>;
}

export interface SetBell {
  do: "bell";
  on: boolean;
}

export interface SetLanguage {
  do: "language";
  text?: string;
}

export interface SetLevel {
  do: "level";
  name: string;
  level: "easy" | "normal" | "hard";
}

export interface SetOption {
  do: "set";
  option: string;
  value: string;
}

export interface SetSort {
  do: "sort";
  on: boolean;
}

export interface Shout {
  do: "shout";
}

export interface ShowStep {
  do: "step";
  step: number;
}

export interface Snapshot {
  laptop: LaptopSnapshot | null;
  table: TableSnapshot | null;
}

export interface StandUp {
  do: "stand-up";
}

export interface Start {
  do: "start";
}

export interface Status {
  call_to_act: string | null;
  sentences: Array<string>;
  progress: number | null;
}

export interface Stop {
  do: "stop";
}

export interface TableSnapshot {
  room: RoomSnapshot | null;
  game: GameSnapshot | null;
  playing: boolean;
  showing_game: boolean;
  solo: boolean;
  way_in: WayIn;
  invitation: WordedInvitation | null;
  is_knocking: boolean;
  knocks: Array<OpenKnock>;
  knock: OpenKnock | null;
  removable: Array<string>;
}

export interface TakeSeatBack {
  do: "back";
}

export interface Tally {
  name: string;
  played: number;
  won: number;
}

export interface TickBox {
  label: string;
  is_ticked: boolean;
  if_toggled: string;
}

export interface Totals {
  title: string;
  games: number;
  players: Array<Tally>;
}

export interface Trouble {
  sentence: string;
  where: string;
  lines: Array<[number, string]>;
  line: number;
}

export interface TrustPack {
  do: "trust-pack";
  offer: number;
}

export interface TurnedAway {
  kind: "turned-away";
  why: string;
  remedy: "code" | "name" | "anew" | "wait" | "none";
}

export interface UnfinishedRow {
  id: string;
  label: string;
}

export interface Unpause {
  do: "unpause";
}

export interface ViewSnapshot {
  me: string | null;
  ask: number;
  limit: number | null;
  prompt: string;
  awaited: Array<string>;
  seats: Array<SeatSnapshot>;
  piles: Array<PileSnapshot>;
  aside_piles: Array<PileSnapshot>;
  sorted_hand: Array<CardView>;
  groups: Array<Array<number>>;
  loose_cards: Array<CardView>;
  summary: string | null;
  must_draw: boolean;
  moves: Array<MoveSnapshot>;
  card_refusal: string | null;
  direction: number;
  banner: WordedBanner | null;
  facts: Array<string>;
  about: Record<string, unknown>;
  dark: boolean;
  typing: boolean;
  count_in: boolean;
  opens_at: number | null;
  will_type: boolean;
  has_hands: boolean;
  is_handless: boolean;
  score_leads: boolean;
  fades_cards: boolean;
  confirms_cards: boolean;
  is_vote: boolean;
  is_race: boolean;
  takes_hints: boolean;
  is_free_for_all: boolean;
  is_poll: boolean;
  is_anonymous: boolean;
  has_roles: boolean;
  has_board: boolean;
  is_read_out: boolean;
  pictures: Record<string, string>;
}

export interface WayIn {
  address: string;
  code: string;
  join_command: string;
  link: string;
}

export interface Withdraw {
  do: "withdraw";
}

export interface WordedBanner {
  above: string;
  word: string;
  below: string;
  rows: Array<Array<string>>;
  mood: "good" | "bad" | null;
}

export interface WordedColour {
  name: string;
  symbol: string;
  tint: string;
  is_bright: boolean;
}

export interface WordedFace {
  name: string;
  label: string;
  symbol: string;
  colour: WordedColour | null;
  parts: Array<WordedFace>;
  look: "plain" | "sentence" | "die" | null;
  picture: string;
}

export interface WordedGameInfo {
  id: string;
  title: string;
  players: string;
  most_players: number;
  lesson: Array<string>;
}

export interface WordedInvitation {
  link: string;
  address: string;
  rows: Array<string>;
}

export interface WordedRange {
  min: number;
  max: number;
  step: number;
}
