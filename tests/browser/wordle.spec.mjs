// A word game with as many words as a real one has, on a phone.

import { button, draft, heading, openSettings, place, press, turns } from "./actions.mjs";
import { expect, test } from "./fixtures.mjs";
import { words } from "./words.mjs";

const WORDS = words({ seed: 1, count: 2315, length: 5 });
const [OPENING, SECRET] = [WORDS[0], WORDS[1500]];

test.use({
  viewport: { width: 360, height: 640 },
  hasTouch: true,
  isMobile: true,
  permissions: ["clipboard-read", "clipboard-write"],
});

/** How often to tap each mark of a guess, as the game that is played elsewhere would color it. */
function taps(guess) {
  const unmatched = [...SECRET].filter((letter, index) => letter !== guess[index]);
  return [...guess].map((letter, index) => {
    if (letter === SECRET[index]) return 2;
    return unmatched.includes(letter) ? unmatched.splice(unmatched.indexOf(letter), 1).length : 0;
  });
}

// It sets its own screen, so the project for phones would only repeat it.
test("Wordle is assisted to its end on thousands of words, and reviewed @desktop", async ({
  page,
}) => {
  await openSettings(page);
  await page.getByRole("combobox", { name: "Rules of" }).selectOption("Wordle");
  // Filling the field would enter the words a line at a time, which takes Chromium minutes.
  await page.evaluate((text) => navigator.clipboard.writeText(text), WORDS.join("\n"));
  await page.getByLabel("The possible secrets").press("ControlOrMeta+V");
  await press(button(page, "Use the list"));
  await expect(heading(page, "2,315 codes fit")).toBeVisible();

  await place(page, OPENING);
  let played = 0;
  for (;;) {
    const guess = (await draft(page).allInnerTexts()).join("").toLowerCase();
    // Three taps lead back to gray, and an answer that is all gray needs them to be set at all.
    for (const [index, count] of taps(guess).entries()) {
      const mark = page.getByRole("button", { name: `Mark ${index + 1} of the new turn` });
      for (let left = count || (index === 0 ? 3 : 0); left > 0; left--) await mark.tap();
    }
    await press(button(page, "Add turn"));
    await expect(turns(page)).toHaveCount(++played + 1);
    if (guess === SECRET) break;
    expect(played, "the guesses so far").toBeLessThan(6);
    await press(button(page, "Use this guess"));
  }
  await expect(heading(page, `Won in ${played} guesses`)).toBeVisible();

  await press(page.getByRole("link", { name: "Review these turns" }));
  await expect(page.getByRole("img", { name: /^Candidates left: 2,315; .*; 1$/ })).toBeVisible();
  await expect(page.locator(".verdict")).toHaveCount(played);
  await expect(page.locator(".verdict").last()).toContainText(SECRET.toUpperCase());
});
