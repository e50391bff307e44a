import type { Page } from "playwright/test";
import { PASSWORD } from "#test/clients";

export async function signInByForm(page: Page, email: string, password = PASSWORD) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

export async function actOn(page: Page, email: string, action: string) {
  await page.getByRole("button", { name: `Actions for ${email}` }).click();
  await page.getByRole("menuitem", { name: action }).click();
}

/** Reads the key or link in the dialog that shows it once, and closes that. */
export async function takeSecret(page: Page, label: "key" | "link") {
  const secret = await page.getByRole("dialog").getByRole("group", { name: label }).innerText();
  await page.getByRole("button", { name: "Done" }).click();
  return secret;
}
