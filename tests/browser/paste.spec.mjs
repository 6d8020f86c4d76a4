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

test("the letters on the pegs can be pasted @desktop", async ({ page }) => {
  await paste(page, "symbols=red,blue,green,yellow,black,white", "RBKW 1 0");
  await expect(page).toHaveURL(/symbols=red,blue,green,yellow,black,white&turns=1256=1,0$/);
});

test("a pasted hint in the pegs' letters keeps its color @desktop", async ({ page }) => {
  await paste(page, "symbols=red,blue,green,yellow,black,white", "RBKW 1 0\nHint: G");
  await expect(page).toHaveURL(/&hints=3&turns=1256=1,0$/);
  await expect(button(page, "Remove the hint green")).toBeVisible();
});

test("the page asks what an unknown word means", async ({ page }) => {
  await paste(page, "", "1122 1 toro 0 vaca\n1344 0 toro 1 vaca");
  const meaning = (word, name) =>
    page.getByRole("group", { name: `What does “${word}” mean?` }).getByRole("button", { name });
  await press(meaning("toro", "right place"));
  await press(meaning("vaca", "wrong place"));
  await expect(heading(page, "44 codes fit")).toBeVisible();
});

test("a remedy is a button, and names no option @desktop", async ({ page }) => {
  await paste(page, "", "1278 1 0");
  await expect(page.getByRole("alert")).not.toContainText("--");
  await press(page.locator(".remedy").first());
  await expect(turns(page).first().locator(".slot")).toHaveText([..."1278"]);
});

test("a puzzle in another language takes a question for each sentence, once", async ({ page }) => {
  const puzzle = [
    "682: Un número es correcto y está bien colocado",
    "614: Un número es correcto, pero está mal colocado",
    "206: Dos números son correctos, pero están mal colocados",
    "738: Nada es correcto",
    "780: Un número es correcto, pero está mal colocado",
  ].join("\n");
  await paste(page, "board=3x10", puzzle);
  for (const [phrase, black, white] of [
    ["y está bien colocado", "1", "0"],
    ["pero está mal colocado", "0", "1"],
    ["están mal colocados", "0", "2"],
    ["nada es correcto", "0", "0"],
  ]) {
    const question = page.getByRole("group", { name: phrase });
    await question.getByLabel("Right place").selectOption(black);
    await question.getByLabel("Wrong place").selectOption(white);
    await press(question.getByRole("button"));
  }
  await expect(page).toHaveURL(/turns=682=1,0;614=0,1;206=0,2;738=0,0;780=0,1$/);

  await press(button(page, "Start over"));
  await page.reload();
  await paste(page, "board=3x10", puzzle);
  await expect(heading(page, "Only one code fits")).toBeVisible();
  await press(page.getByText("4 words and phrases that you explained"));
  await press(button(page, "Forget “nada es correcto”"));
  await expect(
    page.getByRole("list", { name: "The turns read" }).getByRole("listitem"),
  ).toHaveCount(4);
  await press(button(page, "Skip this line"));
  await expect(button(page, "Replace your 5 turns")).toBeVisible();
});

test("a pasted game's board is not that of the next paste @desktop", async ({ page }) => {
  await paste(page, "", "682 One number is correct and well placed\nDigits may not repeat.");
  await expect(page.getByText("Line 2: no color repeats in the secret.")).toBeVisible();
  await press(button(page, "Start over"));
  await page.getByLabel("One turn on each line").fill("1122 1 0");
  await press(button(page, "Read the turns"));
  await expect(heading(page, "256 codes fit")).toBeVisible();
});

test("a dictionary gives the words of one length, and says so", async ({ page, provoked }) => {
  provoked.push("400");
  await page.goto("./#/assist");
  await press(page.locator("summary").first());
  await press(page.getByText("A list of words or codes"));
  await page.getByLabel("The possible secrets").fill('["cat", "crane", "slate", "trace"]');
  await press(button(page, "Use the list"));
  await expect(page.getByRole("alert")).toContainText("choose it under “Letters in a word”");
  await page.getByLabel("Letters in a word").selectOption("5");
  await press(button(page, "Use the list"));
  const state = "In use: 3 secrets. In the secrets, only the words of 5 letters are used: 3 of 4.";
  await expect(page.getByText(state, { exact: true })).toBeVisible();
  await page.reload();
  await expect(heading(page, "3 words fit")).toBeVisible();
});
