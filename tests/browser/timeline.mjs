// Reads a report's canvas as an eye would: the texts on it, with their places, and its pixels.

/** Every text of the timeline as it is now, with where it stands in the window. */
export const drawn = (page) =>
  page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const [pen, { left, top }, all] = [canvas.getContext("2d"), canvas.getBoundingClientRect(), []];
    pen.fillText = (text, x, y, ...rest) => {
      all.push({ text, x: left + x, y: top + y });
      CanvasRenderingContext2D.prototype.fillText.call(pen, text, x, y, ...rest);
    };
    document.querySelector("#lanes").dispatchEvent(new Event("scroll"));
    delete pen.fillText;
    return all;
  });

export const labels = async (page) => (await drawn(page)).map(({ text }) => text).join("|");

export const placeOf = async (page, wanted) => (await drawn(page)).find(({ text }) => text === wanted);

/** How many pixels have exactly this colour, given as 0xrrggbb. */
export const pixelsOf = (page, colour) =>
  page.$eval(
    "canvas",
    (canvas, colour) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      let count = 0;
      for (let at = 0; at < data.length; at += 4) count += ((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === colour;
      return count;
    },
    colour,
  );
