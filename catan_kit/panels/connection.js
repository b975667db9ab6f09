// Says when the server is slow or gone. It builds on keeping.js.

const CHECK_EVERY_MS = 1000;
const SLOW_MS = 3000;

function announce(heading, why) {
  find("#catan-banner b").textContent = heading;
  find("#catan-banner span").textContent = why;
  find("#catan-banner").hidden = false;
}

function disconnect(why) {
  clearInterval(watchingReplies);
  finishTyping();
  find("#rendered_cells").inert = true;
  announce("Disconnected.", why);
}

const watchingReplies = setInterval(() => {
  if (isReady() && question && Date.now() - question.time > SLOW_MS) {
    announce("No answer yet.", `Entries waiting: ${record().waiting.length}.`);
  } else {
    find("#catan-banner").hidden = true;
  }
}, 250);

/** The server's HTTP status for this page's kernel, or 0 if there is no server. */
async function kernelStatus() {
  const { baseUrl, kernelId } = JSON.parse(find("#jupyter-config-data").textContent);
  try {
    return (await fetch(`${baseUrl}api/kernels/${kernelId}`, { cache: "no-store" })).status;
  } catch {
    return 0;
  }
}

async function watchConnection() {
  await appears("#jupyter-config-data");
  let status;
  do {
    await pause(CHECK_EVERY_MS);
    status = await kernelStatus();
  } while (status === 200);

  if (status === 0) {
    disconnect("Run “catan panels” again, and this page will carry on by itself.");
    find("#catan-banner button").hidden = true; // there is nothing to reconnect to yet
    while (status === 0) {
      await pause(CHECK_EVERY_MS);
      status = await kernelStatus();
    }
    if (status !== 403) return location.reload();
  }
  if (status === 403) disconnect("Open the address that “catan panels” printed.");
  else disconnect("This page was left idle, or its calculations stopped.");
}

// The Back button may bring the page out of the browser's cache, after its kernel has ended.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

watchConnection();
