// Every page works without this file.

// "/" goes to the search box.
addEventListener("keydown", (event) => {
  const box = document.querySelector("input[type=search]");
  if (event.key === "/" && box && !event.target.closest("input, select, textarea")) {
    event.preventDefault();
    box.select();
  }
});

// On a phone the filters start folded.
const narrow = matchMedia("(max-width: 56rem)");
narrow.onchange = () => document.querySelectorAll("[data-wide-only]").forEach((details) => (details.open = !narrow.matches));
narrow.onchange();

// A source's page follows its harvest.
async function follow() {
  const live = document.querySelector("[data-live]");
  if (!live) return;
  try {
    const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    live.replaceWith(page.getElementById(live.id) ?? live);
  } finally {
    setTimeout(follow, 1000);
  }
}
setTimeout(follow, 500);
