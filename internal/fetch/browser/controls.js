// Lists the controls that may show more of a list, the likeliest first, and keeps
// them for press.js. It knows no framework: whether a control works shows only when it is tried.
({next, load, search, forbidden, rows, page}) => {
  const fold = text => String(text ?? '').toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const isOneOf = words => { const set = new Set(words.map(fold)); return labels => labels.some(label => set.has(fold(label))); };
  const saysLoad = labels => labels.some(label => load.some(words => fold(label).startsWith(fold(words))));
  const saysNext = isOneOf(next), saysSearch = isOneOf(search);
  const names = e => `${e.id} ${e.getAttribute('class') ?? ''} ${e.getAttribute('name') ?? ''}`;
  const pictureOf = e => e.matches('img, input[type=image]') ? e : e.querySelector('img');
  const textOf = e => e.childElementCount > 3 ? '-'.repeat(99) : (e.matches('input') ? e.value : e.textContent).trim();
  const labelsOf = e => [textOf(e), e.title, e.getAttribute('aria-label'), pictureOf(e)?.alt].filter(Boolean).map(String);
  const yearIn = text => text.match(/^\D{0,5}((?:19|20)\d\d)\D{0,5}$/)?.[1];
  const leadsAway = e => !/^(#|javascript:|$)/i.test(e.closest('a')?.getAttribute('href') ?? '');
  const inPager = e => e.closest('[class*=pag i]:not(body, html), [id*=pag i]:not(body), [class*=fenye i]') !== null;

  const wanted = new Set(rows.map(address => URL.parse(address)?.href));
  const shown = [...document.links].filter(a => wanted.has(a.href) && a.checkVisibility());
  const lastRow = shown.at(-1);
  const isBelowList = e => {
    const gap = lastRow ? e.getBoundingClientRect().top - lastRow.getBoundingClientRect().bottom : -99;
    return gap > -5 && gap < 300 && !e.contains(lastRow) && !e.closest('footer');
  };
  const isAboveList = e => {
    const gap = lastRow ? shown[0].getBoundingClientRect().top - e.getBoundingClientRect().bottom : -99;
    return gap > -5 && gap < 100;
  };

  // Nothing is pressed that logs in, subscribes or sends: by its words, or by the fields that it would submit.
  const personal = 'input[type=password], input[type=email], input[type=tel], input[type=file], textarea, input[name*=mail i]';
  const submits = e => Boolean(e.form) && ['submit', 'image'].includes(e.type);
  const asksAboutThePerson = e => {
    let box = e.parentElement;
    while (box && !box.querySelector('input:not([type=hidden], [type=submit], [type=image], [type=button]), textarea')) box = box.parentElement;
    return Boolean(box?.querySelector(personal)) && !box.contains(lastRow ?? null);
  };
  const isCounter = field => field.type === 'hidden' && Number(field.value) > page && /^(p|pn|pg|offset|start|(next_?)?pag\w*)$/i.test(field.name);
  const asksForPage = form => [...form.elements].some(isCounter) && [...form.elements].every(field => ['hidden', 'submit'].includes(field.type));
  const isVote = e => submits(e) && /^\d+$/.test(e.value) && !/^(p|pn|pg)$|pag/i.test(e.name) && !inPager(e) &&
    URL.parse(e.form.getAttribute('action') ?? '', location.href)?.pathname !== location.pathname;
  const isForbidden = e =>
    isVote(e) ||
    labelsOf(e).some(label => forbidden.some(word => label.toLowerCase().includes(word))) ||
    /log-?_?in|sign-?_?(in|up)|subscri|newsletter|feedback|comment/i.test(names(e)) ||
    e.matches('button, input') && asksAboutThePerson(e);
  const isInert = e => !e.checkVisibility() ||
    e.closest('[disabled], [aria-disabled=true], [class*=disabled i], [class*=swiper], [class*=carousel], [class*=slick]') !== null;

  // Numbers count as pages only in a row with their neighbours.
  const isAmongNumbers = e => /(^|\D)\d+\s*\D{0,6}\d/.test(e.parentElement?.parentElement?.textContent ?? '') || inPager(e) || e.matches('input');
  const classify = e => {
    const text = textOf(e), labels = labelsOf(e), picture = pictureOf(e)?.getAttribute('src') ?? '';
    const isNear = inPager(e) || isBelowList(e);
    const isPressable = e.matches('a, button, input, [onclick], [role=button]') || e.matches('img, i') && !e.closest('a, button');
    if (text.length > 40) return null;
    if (saysNext(labels) || e.rel === 'next') return isNear ? ['forward', 9] : leadsAway(e) ? null : ['forward', 6];
    if (saysLoad(labels) && !leadsAway(e)) return ['forward', isNear ? 8 : 4];
    if (/load-?_?more|(pag\w*|btn)[-_]?next/i.test(names(e))) return ['forward', 7];
    const isNextNumber = text.replace(/[[\]\s]/g, '') === String(page + 1) && isAmongNumbers(e);
    if (isNextNumber && (isNear || isAboveList(e))) return ['forward', 6];
    if (isNear && (/next/i.test(names(e) + picture) || /^[>›→▶►❯]$/.test(text))) return ['forward', 5];
    if (isNear && /^(\.\.\.|…)$/.test(text) && isPressable && e.parentElement.previousElementSibling?.textContent.trim() === String(page)) return ['forward', 3];
    if (isNear && /^(\.\.\.|…)$/.test(text) && isPressable && !e.nextElementSibling) return ['forward', 3];
    if (isNear && submits(e) && asksForPage(e.form)) return ['forward', 3];
    const isYearTab = e.matches('li, span') && [e.previousElementSibling, e.nextElementSibling].some(tab => tab && yearIn(textOf(tab)));
    if (yearIn(text) && !leadsAway(e) && (isPressable || isYearTab)) return ['year', 2];
    if (saysSearch(labels) && e.matches('button, input, a') && !leadsAway(e) && !e.closest('header, nav')) return ['search', 2];
    if (!isBelowList(e) || !isPressable || leadsAway(e)) return null;
    return fold(text) === '' ? ['sign', 1] : /\p{L}/u.test(text) && !submits(e) ? ['worded', 0] : null;
  };

  const onlyButton = select => {
    const buttons = [...select.form?.querySelectorAll('button, input[type=submit]') ?? []];
    return buttons.length === 1 && !isForbidden(buttons[0]) ? buttons[0] : undefined;
  };

  const found = [];
  const candidates = 'a, button, input[type=button], input[type=submit], input[type=image], li, span, div, p, td, dd, b, strong, em, i, img, [role=button]';
  for (const e of document.querySelectorAll(candidates)) {
    const [kind, rank] = classify(e) ?? [];
    const element = kind && (e.querySelector('a, button, input') ?? e);
    if (!kind || isInert(element) || isForbidden(element)) continue;
    const name = kind === 'year' ? yearIn(textOf(e)) : `${textOf(e)} ${names(element)} ${pictureOf(e)?.getAttribute('src') ?? ''}`;
    // A press on the innermost of nested elements reaches those around it.
    const outer = found.at(-1);
    if (outer?.element.contains(element) && outer.rank <= rank) found.pop();
    if (!found.at(-1)?.element.contains(element)) found.push({element, kind, rank, name});
  }
  for (const option of document.querySelectorAll('select:enabled option:not(:checked)')) {
    const select = option.closest('select'), text = option.textContent.trim();
    const button = [...select.form?.querySelectorAll('button, input[type=submit]') ?? []].findLast(e => saysSearch(labelsOf(e)) && !isForbidden(e));
    const countsPages = [...select.options].every((other, i) => other.textContent.match(/\d+/)?.[0] === String(i + 1));
    if (yearIn(text)) found.push({element: option, button, kind: 'year', rank: 2, name: yearIn(text)});
    else if (countsPages && option.index === page) found.push({element: option, button: onlyButton(select), kind: 'forward', rank: 4, name: 'select'});
  }
  found.sort((a, b) => b.rank - a.rank);
  found.push({element: lastRow, kind: 'scroll', name: 'scroll'});
  window.actaControls = found;
  return found.map(({kind, name}, index) => ({Index: index, Kind: kind, Name: name}));
}
