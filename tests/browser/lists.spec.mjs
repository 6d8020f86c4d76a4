// A user's own lists: kept by name and by game, and carried by links.

import {
  answers,
  button,
  choose,
  guess,
  heading,
  key,
  openSettings,
  place,
  press,
  start,
  turns,
} from "./actions.mjs";
import { expect, test } from "./fixtures.mjs";
import { words } from "./words.mjs";

const LONG = words({ seed: 1, count: 200, length: 5 }).join("\n");

async function keep(page, name, secrets) {
  await page.getByLabel("The possible secrets").fill(secrets);
  await page.getByLabel("Keep it under the name").fill(name);
  await press(button(page, "Use the list"));
}

async function openLists(page, query) {
  await openSettings(page, query);
  await press(page.getByText("A list of words or codes"));
}

test("each game has its own lists, which stay within reach", async ({ page }) => {
  await openLists(page, "game=wordle");
  await keep(page, "<b>Mine</b>", LONG);
  await expect(heading(page, "200 words fit")).toBeVisible();
  await choose(page, "Rules of", "Fallout terminal");
  await expect(page.getByText("Paste this game’s words below")).toBeVisible();
  await expect(page.getByLabel("The possible secrets")).toHaveValue("");
  await keep(page, "Vault", "hacking\nparking\nworking");
  await expect(heading(page, "3 words fit")).toBeVisible();
  await expect(page.getByText("4 attempts left")).toBeVisible();
  await choose(page, "Rules of", "Lock puzzle");
  await expect(heading(page, "1,000 codes fit")).toBeVisible();

  await page.reload();
  await openLists(page, "");
  await choose(page, "Rules of", "Fallout terminal");
  await expect(heading(page, "3 words fit")).toBeVisible();
  await choose(page, "Your lists", "Wordle: <b>Mine</b>");
  await expect(heading(page, "200 words fit")).toBeVisible();
  await expect(page.locator("summary").first()).toContainText("Wordle, 200 listed");
  await press(button(page, "Forget it"));
  await expect(page).toHaveURL(/assist\?game=wordle$/);
  const kept = page.getByRole("combobox", { name: "Your lists" }).getByRole("option");
  await expect(kept).toHaveText(["Choose one…", "Fallout terminal: Vault"]);
});

test("a game that needs a list asks for it, and says nothing until it has one", async ({
  page,
}) => {
  const asked = page.getByText("Fallout terminal needs its words first");
  await page.goto("./#/review?game=fallout&turns=hacking=2");
  await expect(asked).toBeVisible();
  await page.goto("./#/explore?game=fallout");
  await expect(asked).toBeVisible();
  await expect(page.getByLabel("The possible secrets")).toBeVisible();
  await expect(page.locator(".columns .card")).toHaveCount(0);

  await openSettings(page);
  await choose(page, "Rules of", "Fallout terminal");
  await expect(page).toHaveURL(/assist\?game=fallout$/);
  await page.reload();
  await expect(asked).toBeVisible();
  await expect(button(page, "Add turn")).toBeHidden();
  await keep(page, "", "hacking\nparking\nworking");
  await expect(heading(page, "3 words fit")).toBeVisible();
  await expect(page.getByText("4 attempts left")).toBeVisible();
  await expect(button(page, "Add turn")).toBeVisible();
});

test("a link holds a short list, and names a long one @desktop", async ({ page }) => {
  const inAnotherBrowser = async () => {
    await page.evaluate(() => localStorage.clear());
    await page.reload();
  };
  await openLists(page, "game=wordle");
  await keep(page, "", '["crane", "slate",\n"trace"]');
  await expect(page).toHaveURL(/secrets=/);
  await inAnotherBrowser();
  await expect(heading(page, "3 words fit")).toBeVisible();

  await openLists(page, "game=wordle");
  await keep(page, "", LONG);
  await expect(page).toHaveURL(/secret-list=\w+&attempts=6$/);
  await inAnotherBrowser();
  await expect(page.getByRole("alert")).toContainText("a list that this browser does not hold");
});

test("when the secrets run out, the further guesses are offered @desktop", async ({ page }) => {
  await page.goto("./#/assist?game=wordle&secrets=crane,slate&guesses=crank&turns=crane=GGGG-");
  await press(page.locator(".remedy").first());
  await expect(page).toHaveURL(/rare-secrets=1/);
  await expect(page.locator(".result")).toContainText("CRANK");
});

test("another alphabet has its own keyboard @desktop", async ({ page }) => {
  await page.goto("./#/assist?game=wordle&secrets=слово,книга,мечта,ёжики&turns=книга=-----");
  await expect(page.locator(".keyboard > div")).toHaveText(["КЕНГ", "ВАОЛЖ", "ЧСМИТЁ"]);
  await expect(key(page, "К")).toHaveAccessibleName("К, gray");
  await page.goto("./#/assist?game=wordle&secrets=ışık,iğne,çöpü&turns=ışık=----");
  await expect(turns(page).first().locator(".slot")).toHaveText([..."ıŞıK"]);
});

test("a list of 200 letters is assisted and played, with its keys in bounds", async ({ page }) => {
  const letter = (index) => String.fromCodePoint(0xac00 + 28 * (index % 200));
  const list = Array.from({ length: 100 }, (_, word) => letter(2 * word) + letter(2 * word + 1));
  const rules = `game=wordle&secrets=${list}`;
  await page.goto(`./#/assist?${rules}`);
  await place(page, list[99]);
  await press(button(page, "Add turn"));
  await expect(heading(page, "99 words fit")).toBeVisible();
  const { height } = await page.locator(".keyboard").boundingBox();
  expect(height).toBeLessThan(page.viewportSize().height / 2);

  await page.goto(`./#/play?mode=practice&${rules}`);
  await start(page);
  await guess(page, list[99]);
  await page.reload();
  await expect(answers(page)).toHaveAccessibleName(new RegExp(`^${[...list[99]].join(", ")}:`));
});
