// The characters of the document that no font has: each is drawn just as a code with no character is.
() => {
  const pen = new OffscreenCanvas(24, 24).getContext("2d", { willReadFrequently: true });
  const drawn = (sign) => {
    pen.clearRect(0, 0, 24, 24);
    pen.fillText(sign, 2, 18);
    return new Uint32Array(pen.getImageData(0, 0, 24, 24).data.buffer).join();
  };
  const texts = new Map();
  for (const walk = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT); walk.nextNode(); ) {
    const { data, parentElement } = walk.currentNode;
    const { fontFamily } = getComputedStyle(parentElement);
    if (parentElement.checkVisibility()) texts.set(fontFamily, (texts.get(fontFamily) ?? "") + data);
  }
  const lacking = [...texts].flatMap(([family, text]) => {
    pen.font = `16px ${family}`;
    const boxes = ["\u{10FFFD}", "\uFFEF"].map(drawn); // the Chinese face has a box of its own
    return [...new Set(text.match(/[^ -~\s\p{Cc}\p{DI}]/gu))].filter((sign) => boxes.includes(drawn(sign)));
  });
  return [...new Set(lacking)];
};
