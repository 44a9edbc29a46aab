// Every page works without this file.

// "/" goes to the search box.
addEventListener("keydown", (event) => {
  const box = document.querySelector("input[type=search]");
  if (event.key === "/" && box && !event.target.closest("input, select, textarea")) {
    event.preventDefault();
    box.select();
  }
});

// A menu closes at Escape, or at a click elsewhere.
addEventListener("click", ({ target }) => document.querySelectorAll(".menu[open]").forEach((menu) => (menu.open = menu.contains(target))));
addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector(".menu[open]")?.removeAttribute("open");
});

// On a phone the filters start folded.
const narrow = matchMedia("(max-width: 56rem)");
narrow.onchange = () => document.querySelectorAll("[data-wide-only]").forEach((details) => (details.open = !narrow.matches || details.contains(document.getElementById(location.hash.slice(1)))));
narrow.onchange();

// A source's page follows its harvest.
async function follow() {
  const live = document.querySelector("[data-live]");
  if (!live) return;
  try {
    const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    const focused = document.activeElement.id;
    live.replaceWith(page.getElementById(live.id) ?? live);
    document.getElementById(focused)?.focus({ preventScroll: true });
  } catch {
    // The server may be starting again.
  } finally {
    setTimeout(follow, 1000);
  }
}
setTimeout(follow, 500);

// "Copy citation" copies it with the article's address.
addEventListener("click", async ({ target }) => {
  if (!target.dataset?.copy) return;
  const article = target.closest("p")?.querySelector(".label")?.hash ?? "";
  const text = `${target.dataset.copy} ${location.origin}${location.pathname}${article && `?at=${article.slice(1)}`}${article}`;
  try {
    await navigator.clipboard.writeText(text);
    const label = target.textContent;
    target.textContent = target.dataset.done;
    setTimeout(() => (target.textContent = label), 1500);
  } catch {
    prompt(target.textContent, text); // a page that is not on HTTPS has no clipboard
  }
});

// A stepper goes through the matches of a search, or the changes of a comparison; so do the keys n and p.
for (const stepper of document.querySelectorAll("[data-steps]")) {
  const steps = [...document.querySelectorAll(stepper.dataset.steps)];
  const counter = stepper.querySelector("output");
  let at = -1;
  const go = (by) => {
    steps[at]?.classList.remove("current");
    at = at < 0 && by < 0 ? steps.length - 1 : (at + by + steps.length) % steps.length;
    steps[at].classList.add("current");
    steps[at].scrollIntoView({ block: "center" });
    counter.value = `${at + 1} / ${steps.length}`;
  };
  if (!steps.length) continue;
  stepper.hidden = false;
  counter.value = steps.length;
  stepper.querySelectorAll("button").forEach((button) => (button.onclick = () => go(Number(button.value))));
  addEventListener("keydown", (event) => {
    const by = { n: 1, p: -1 }[event.key];
    if (by && !event.ctrlKey && !event.metaKey && !event.target.closest("input, select, textarea")) go(by);
  });
}

// A section that takes a search of the whole library comes after its page.
document.querySelectorAll("[data-later]").forEach(async (section) => {
  const response = await fetch(section.querySelector("a").href);
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  section.replaceWith(page.getElementById(section.id) ?? "");
});
