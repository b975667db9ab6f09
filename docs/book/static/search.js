// Search of BOOK, the index that search.py writes. A page matches if it has every term of the query.

const SMALL_WORDS = new Set(
  "a an and are at be can do does for how i in is it me much my of on or s should the to was were what when where which why with".split(" "),
);
// A ratio such as 2:1, a number such as 1,000 or 16.44%, or a word.
const TOKEN = /\d+:\d+|(?:\d+(?:,\d{3})*(?:\.\d+)?|\.\d+)(?![\p{L}\d_])%?|[\p{L}\d_]+/gu;

// Enough of a stem to make "cities" meet "city", and "trading" meet "trades".
function stem(word) {
  if (word.length < 4) return word;
  return word.replace(/ies$/, "y").replace(/([^s])s$/, "$1").replace(/(...)(ing|ed|e)$/, "$1");
}

function tokens(text) {
  return [...text.matchAll(TOKEN)].map((found) => {
    const token = { word: stem(found[0].toLowerCase()), start: found.index, length: found[0].length };
    const digits = found[0].replace(/[,%]/g, "");
    if (!/^[\d.]+$/.test(digits)) return token;
    const scale = found[0].endsWith("%") ? 0.01 : 1;
    const decimals = digits.split(".")[1]?.length ?? 0;
    const figures = digits.replace(".", "").replace(/^0+/, "").length;
    return { ...token, word: digits, value: digits * scale, step: 10 ** -decimals * scale, figures };
  });
}

// 1 for the same word or number. Less for a number that is the other one rounded, or the start of a word.
function likeness(wanted, token) {
  if (wanted.word === token.word) return 1;
  if (wanted.step && token.step) {
    if (Math.abs(wanted.value - token.value) < 1e-12) return 1;
    const [rough, fine] = wanted.step > token.step ? [wanted, token] : [token, wanted];
    const isRounded = Math.abs(rough.value - fine.value) <= 0.5001 * rough.step;
    const isTelling = rough.step < 1 && rough.figures >= (rough === wanted ? 2 : 3);
    return isRounded && isTelling ? 0.25 : 0;
  }
  return !wanted.step && wanted.word.length > 3 && token.word.startsWith(wanted.word) ? 0.3 : 0;
}

function phraseOf(text) {
  return { phrases: [tokens(text)], essays: [] };
}

// The query's terms. Each has the phrase as typed, then its synonyms, and the essays that the glossary names for it.
function terms(query) {
  const found = [];
  let rest = tokens(query);
  while (rest.length) {
    let term = { phrases: [[rest[0]]], essays: [], length: 0 };
    for (const entry of BOOK.glossary) {
      const phrases = entry.names.map(tokens);
      for (const phrase of phrases) {
        if (phrase.length > term.length && phrase.every((token, i) => token.word === rest[i]?.word)) {
          term = { phrases: [phrase, ...phrases.filter((other) => other !== phrase)], essays: entry.essays, length: phrase.length };
        }
      }
    }
    const isSmall = SMALL_WORDS.has(query.substr(rest[0].start, rest[0].length).toLowerCase());
    if (term.length || !isSmall) found.push(term);
    rest = rest.slice(term.length || 1);
  }
  // A question may be all small words, such as "what should I do". Then it is one phrase.
  return found.length || !tokens(query).length ? found : [phraseOf(query)];
}

// Each place in a text where a term stands, with how like the term it is.
function matches(term, text) {
  const words = tokens(text);
  return words.flatMap((first, at) =>
    term.phrases
      .filter((phrase) => at + phrase.length <= words.length)
      .map((phrase) => {
        const last = words[at + phrase.length - 1];
        const like = Math.min(...phrase.map((token, i) => likeness(token, words[at + i])));
        const share = phrase === term.phrases[0] ? 1 : 0.7;
        return { start: first.start, end: last.start + last.length, like: like * share };
      })
      .filter((match) => match.like),
  );
}

// A match counts most in a heading, and repeating it counts for less and less.
function sectionScore(term, section) {
  const strength = (text) => {
    const likes = matches(term, text).map((match) => match.like);
    return Math.max(0, ...likes) * (1 + Math.log(likes.length || 1) / 2);
  };
  return 3 * strength(section.heading) + strength(section.text);
}

function pageResults(page, wanted, query) {
  const scores = wanted.map((term) => page.sections.map((section) => sectionScore(term, section)));
  let score = 0;
  for (const [i, [opening, ...others]] of scores.entries()) {
    const place = wanted[i].essays.indexOf(page.address);
    const named = place < 0 ? 0 : 30 / (1 + place);
    const own = named + 3 * opening + Math.max(0, ...others) + others.filter(Boolean).length / 4;
    if (!own) return [];
    score += own * page.weight;
  }
  const asTyped = phraseOf(query);
  if (asTyped.phrases[0].length > 2 && matches(asTyped, page.sections[0].heading).length) score += 60;
  // The section to show has the most terms. Among equals it is the first, which has the title and
  // the short answer, or else the one with the strongest matches.
  const fit = page.sections.map((_, s) => scores.reduce((sum, row) => sum + (row[s] ? 100 + row[s] : 0), 0));
  fit[0] += 50;
  return [{ page, score, section: page.sections[fit.indexOf(Math.max(...fit))] }];
}

// The best rows of the ledger. One that has the very number leads all results, unless that is one digit.
function rowResults(page, wanted) {
  const numbers = wanted.filter(({ phrases: [[first]] }) => first.step < 1 || first.figures > 1);
  const likest = (text) => Math.max(0, ...numbers.flatMap((term) => matches(term, text)).map((match) => match.like));
  const found = page.rows
    .filter((row) => wanted.every((term) => sectionScore(term, row)))
    .map((row) => {
      const [printed, ours] = [likest(row.printed), likest(row.ours)];
      const score = printed === 1 ? 200 : ours === 1 ? 100 : 0.2 + 20 * Math.max(printed, ours);
      return { page, score, section: row };
    });
  return found.sort((a, b) => b.score - a.score).slice(0, 3);
}

// "essay 6" is that essay, and any other words are looked for in it.
function search(query) {
  const named = query.match(/\b(?:essay|notebook|chapter)\s*#?(\d+)\b/i);
  const start = named ? `notebooks/${named[1].padStart(2, "0")}_` : "";
  const pages = BOOK.pages.filter((page) => page.address.startsWith(start));
  const words = (named ? query.replace(named[0], " ") : query).replace(/^\s*±\s*$/, "interval");
  const wanted = terms(words);
  if (!wanted.length) return { wanted, results: named ? pages.map((page) => ({ page, section: page.sections[0] })) : [] };
  const results = pages.flatMap((page) => [...pageResults(page, wanted, words), ...rowResults(page, wanted)]);
  return { wanted, results: results.sort((a, b) => b.score - a.score) };
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function excerpt(text, wanted) {
  const [best] = wanted.flatMap((term) => matches(term, text)).sort((a, b) => b.like - a.like);
  if (!best) return element("p", {}, text.slice(0, 180).replace(/\s\S*$/, " …"));
  const before = text.slice(0, best.start).replace(/^.*\s(.{70,})$/s, "… $1");
  const after = text.slice(best.end).replace(/^(.{100,}?)\s.*$/s, "$1 …");
  return element("p", {}, before, element("mark", {}, text.slice(best.start, best.end)), after);
}

addEventListener("DOMContentLoaded", () => {
  const query = (new URLSearchParams(location.search).get("q") ?? "").slice(0, 200);
  for (const box of document.querySelectorAll("input[name=q]")) box.value = query;
  if (!query.trim()) return;

  const { wanted, results } = search(query);
  const items = results.map(({ page, section }) => {
    const [top] = page.sections;
    const title = section === top ? top.heading : `${top.heading} › ${section.heading}`;
    const link = element("a", { href: `${page.address}#${section.anchor}` }, title);
    return element("li", {}, link, excerpt(section.text, wanted));
  });
  const nothing = element("p", {}, "No page has all of that. Try fewer words, or fewer digits.");
  document.getElementById("search-results").append(items.length ? element("ol", {}, ...items) : nothing);
});
