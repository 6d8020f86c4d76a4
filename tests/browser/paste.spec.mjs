// Pasting a game into the assistant.

import { button, heading, press, turns } from "./actions.mjs";
import { expect, test } from "./fixtures.mjs";

async function paste(page, query, text) {
  await page.goto(`./#/assist?${query}`);
  await press(page.getByText("Paste a game as text"));
  await page.getByLabel("One turn on each line").fill(text);
  await press(button(page, "Read the turns"));
}

test("a lock puzzle works as pasted, and its title is shown as skipped", async ({ page }) => {
  const puzzle = [
    "Can you open the lock?",
    "682 “One number is correct and well placed”",
    "614 “One number is correct but wrongly placed”",
    "206 “Two numbers are correct but wrongly placed”",
    "738 “Nothing is correct”",
    "780 “One number is correct but wrongly placed”",
  ];
  await paste(page, "", puzzle.join("\n"));
  await expect(page.getByText("Read 5 turns (3×10)")).toBeVisible();
  await expect(page.getByRole("list", { name: "Skipped lines" })).toHaveText(puzzle[0]);
  await expect(heading(page, "Only one code fits")).toBeVisible();
  await expect(page.locator(".code.large .peg")).toHaveText([..."042"]);
});

test("a paste keeps the order of the answers, and asks before it replaces turns @desktop", async ({
  page,
}) => {
  await paste(page, "answers=white-black&turns=3456=2,0", "1122 0 1");
  await expect(page.getByRole("list", { name: "The turns read" })).toHaveText(
    "1122white 0, black 1",
  );
  await expect(page).toHaveURL(/turns=3456=2,0$/);
  await press(button(page, "Add after them"));
  await expect(page).toHaveURL(/answers=white-black&turns=3456=2,0;1122=0,1$/);
  await press(button(page, "Read the turns"));
  await press(button(page, "Replace your 2 turns"));
  await expect(page).toHaveURL(/answers=white-black&turns=1122=0,1$/);
  await expect(heading(page, "256 codes fit")).toBeVisible();
});

test("the letters on the pegs can be pasted @desktop", async ({ page, provoked }) => {
  provoked.push("400");
  await paste(page, "symbols=red,blue,green,yellow,black,white", "RBKW 1 0");
  await expect(page).toHaveURL(/symbols=red,blue,green,yellow,black,white&turns=1256=1,0$/);
});

test("a pasted hint in the pegs' letters keeps its color @desktop", async ({ page, provoked }) => {
  provoked.push("400");
  await paste(page, "symbols=red,blue,green,yellow,black,white", "RBKW 1 0\nHint: G");
  await expect(page).toHaveURL(/&hints=3&turns=1256=1,0$/);
  await expect(button(page, "Remove the hint green")).toBeVisible();
});

test("the page asks what an unknown word means", async ({ page, provoked }) => {
  provoked.push("400");
  await paste(page, "", "1122 1 toro 0 vaca\n1344 0 toro 1 vaca");
  const meaning = (word, name) =>
    page.getByRole("group", { name: `What does “${word}” mean?` }).getByRole("button", { name });
  await press(meaning("toro", "right place"));
  await press(meaning("vaca", "wrong place"));
  await expect(heading(page, "44 codes fit")).toBeVisible();
});

test("a remedy is a button, and names no option @desktop", async ({ page, provoked }) => {
  provoked.push("400");
  await paste(page, "", "1278 1 0");
  await expect(page.getByRole("alert")).not.toContainText("--");
  await press(page.locator(".remedy").first());
  await expect(turns(page).first().locator(".slot")).toHaveText([..."1278"]);
});
