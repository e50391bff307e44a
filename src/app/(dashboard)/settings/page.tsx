import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ChangePassword } from "@/features/account/change-password";
import { PersonalKeys } from "@/features/account/personal-keys";
import { Profile } from "@/features/account/profile";
import { prefetch } from "@/features/api/server";

export const metadata: Metadata = { title: "Settings" };

export default async function AccountPage(): Promise<ReactNode> {
  return (
    <>
      <Profile />
      <ChangePassword />
      <PersonalKeys initial={await prefetch((api) => api.account.keys())} />
    </>
  );
}
