// Colours for rule files, golden files and lexicons. Whether a file is right, the server decides.
import {
  HighlightStyle,
  StreamLanguage,
  syntaxHighlighting,
  tags,
} from "../../vendor/codemirror.js";

const words = (text) => new Set(text.split(" "));
const DEFINING = words("pack rule keep mark join split class pattern table lexicon pass level");
const PREFIXES = words("replace extend todo");
const OPENING = words(
  "extends analyser dictionary glossary include without spelling " +
    "if unless require when example never head set from until",
);
const WITHIN = words(
  "as by ignoring before after first last every some where repeat near within past " +
    "if unless when then else and or not in starts ends with contains matches",
);
const NAME = /^[\p{L}_][\p{L}\p{N}\p{M}_]*(-[\p{L}\p{N}_]+)*/u;

function nameToken(stream, state, opensLine) {
  const word = stream.current();
  if (opensLine && stream.match(/^(\s|$)/, false)) {
    state.opensLine = PREFIXES.has(word);
    state.defining = DEFINING.has(word);
    state.tableAhead = word === "table";
    if (state.opensLine || state.defining || OPENING.has(word)) return "keyword";
  } else if (state.defining) {
    state.defining = word === "whole";
    return state.defining ? "keyword" : "heading";
  }
  if (stream.peek() === ":") return "labelName";
  if (stream.peek() !== "=" && WITHIN.has(word)) return "keyword";
  if (word === "_") return "keyword";
  return /^\p{Lu}/u.test(word) ? "className" : null;
}

function ruleToken(stream, state) {
  if (stream.sol()) {
    Object.assign(state, { opensLine: true, defining: false });
    if (stream.match(/^\w+ .*[:={]/, false)) state.inTable = false; // it was left open
  }
  if (stream.eatSpace()) return null;
  const { opensLine } = state;
  state.opensLine = false;
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
  if (state.inTable && stream.match(/^[^\s,}"#]+/)) return null;
  if (stream.match(/^'(\\.|[^'\\])*'/) || stream.match(/^\/(?! )(\\.|[^/\\])+\//)) return "string";
  if (stream.match(/^\d[\d_.]*/)) return "number";
  if (stream.eat("@")) return stream.match(NAME) && "className";
  if (stream.match(NAME)) return nameToken(stream, state, opensLine);
  const sign = stream.next();
  if (sign === "{" && state.tableAhead) state.inTable = true;
  if (sign === "}") state.inTable = state.tableAhead = false;
  return "operator";
}

const languageData = {
  commentTokens: { line: "#" },
  closeBrackets: { brackets: ["(", "[", "{", '"'] },
  wordChars: "-",
};

const byLine = (token) => StreamLanguage.define({ token, languageData });

const LANGUAGES = {
  rules: StreamLanguage.define({ startState: () => ({}), token: ruleToken, languageData }),
  golden: byLine((stream) => {
    if (stream.sol() && stream.match(/^\s*#.*/)) return "comment";
    if (stream.sol() && stream.match(/^\s+C\d+/i)) return "keyword";
    const isOutput = !stream.sol();
    stream.skipToEnd();
    return isOutput ? "string" : null;
  }),
  tsv: byLine((stream) => {
    if (stream.sol() && stream.match(/^# .*/)) return "comment";
    if (stream.sol() && stream.match(/^term\t.*/)) return "keyword";
    if (stream.eat("\t")) return null;
    const column = stream.string.slice(0, stream.pos).split("\t").length;
    stream.match(/^[^\t]+/);
    return [null, "string"][column - 1] ?? (column > 2 ? "comment" : null);
  }),
};

const CLASSES = {
  keyword: "keyword",
  heading: "definition",
  string: "string",
  className: "class",
  labelName: "capture",
  number: "number",
  operator: "operator",
  comment: "comment",
};
const style = syntaxHighlighting(
  HighlightStyle.define(
    Object.entries(CLASSES).map(([tag, name]) => ({ tag: tags[tag], class: `token-${name}` })),
  ),
);

/** The editor's extensions that colour a file of this name. */
export const colouring = (name) => [LANGUAGES[name.split(".").at(-1).toLowerCase()] ?? [], style];
