const columns = 17, rows = 9, cell = 16; // of a zoom; odd, so that one pixel is in the middle

// The pixel as the rule sees it: colour times alpha, and alpha.
function levelsAt(picture, x, y) {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.drawImage(picture, -x, -y);
  const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
  return [red, green, blue].map(level => Math.round(level * alpha / 255)).concat(alpha);
}

function magnify(canvas, picture, x, y) {
  [canvas.width, canvas.height] = [columns * cell, rows * cell];
  const context = canvas.getContext("2d"), left = (columns - 1) / 2, top = (rows - 1) / 2;
  context.imageSmoothingEnabled = false;
  context.drawImage(picture, x - left, y - top, columns, rows, 0, 0, canvas.width, canvas.height);
  context.strokeStyle = "#f0f";
  context.lineWidth = 2;
  context.strokeRect(left * cell - 1, top * cell - 1, cell + 2, cell + 2);
}

function enliven(pictures) {
  const [got, want, flip, heat] = pictures.querySelectorAll("img");
  const width = Number(pictures.dataset.width), height = Number(pictures.dataset.height);
  let x = Number(pictures.dataset.x), y = Number(pictures.dataset.y), shown = want;

  function zoom() {
    const a = levelsAt(got, x, y), b = levelsAt(want, x, y);
    const texts = [a.join(" "), b.join(" "), "pixel " + x + "," + y, a.map((level, i) => level - b[i]).join(" ")];
    [got, want, shown, heat].forEach((picture, i) => {
      magnify(pictures.querySelectorAll("canvas")[i], picture, x, y);
      pictures.querySelectorAll("output")[i].value = texts[i];
    });
  }

  function swap() {
    shown = shown === got ? want : got;
    flip.src = shown.src;
    pictures.querySelector(".showing").textContent = shown.previousElementSibling.textContent;
    zoom();
  }

  pictures.querySelector("button").onclick = swap;
  for (const picture of [got, want, flip, heat]) {
    picture.classList.toggle("reduced", width > 400);
    picture.onclick = swap;
    picture.onpointermove = event => {
      const box = picture.getBoundingClientRect();
      x = Math.min(Math.floor((event.clientX - box.left) / box.width * width), width - 1);
      y = Math.min(Math.floor((event.clientY - box.top) / box.height * height), height - 1);
      zoom();
    };
  }
  swap();
}

addEventListener("load", () => {
  for (const entry of document.querySelectorAll(".entry")) {
    const start = () => enliven(entry.querySelector(".pictures"));
    if (entry.open) start();
    else entry.addEventListener("toggle", start, {once: true});
  }
});
