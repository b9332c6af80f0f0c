// Colours for the language. They are a guess from the tokens alone; the engine's own parser marks the errors.

import { HighlightStyle, StreamLanguage, syntaxHighlighting, type StringStream } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

const KEYWORD = /^(and|assert|else|false|for|form|if|in|let|memo|not|or|param|then|true|use)$/;

interface State {
  /** A raw string may go on over several lines. */
  isInRawString: boolean;
}

function token(stream: StringStream, state: State): string | null {
  if (state.isInRawString || stream.match('r"')) {
    state.isInRawString = !stream.match(/^[^"]*"/);
    if (state.isInRawString) stream.skipToEnd();
    return "string";
  }
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^f?"(\\.|[^"\\])*"?/)) return "string";
  if (stream.match(/^\d+(\.\d+)?/)) return "number";
  if (stream.match(/^[\p{L}_][\p{L}\d_]*/u)) return KEYWORD.test(stream.current()) ? "keyword" : "variableName";
  if (stream.match(/^(\+-|[{}|*^↑↓±∗])/)) return "atom";
  stream.next();
  return null;
}

export const miaiLanguage: Extension = [
  StreamLanguage.define<State>({
    token,
    startState: () => ({ isInRawString: false }),
    languageData: { commentTokens: { line: "#" } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.keyword, class: "token-keyword" },
      { tag: tags.comment, class: "token-comment" },
      { tag: tags.string, class: "token-string" },
      { tag: tags.number, class: "token-number" },
      { tag: tags.atom, class: "token-game" },
    ]),
  ),
];
