// Runs before the other scripts, in any browser: it says so if that is too old for them, and loads
// the page again if one of its files fails to come.

const RETRY_MS = 2000;

if (!window.CSS || !CSS.supports(document.documentElement.dataset.needs || "")) {
  document.documentElement.className = "too-old";
}

addEventListener(
  "error",
  function (event) {
    const isFile = event.target instanceof Element && event.target.matches("script, link");
    if (isFile) setTimeout(location.reload.bind(location), RETRY_MS);
  },
  true,
);
