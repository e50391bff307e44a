import Link from "next/link";
import type { ReactNode } from "react";
import { Door } from "@/features/sign-in/door";
import { Button } from "@/ui/button";

export default function NotFound(): ReactNode {
  return (
    <Door title="There is no such page" description="The address may be mistyped, or cut short.">
      <Button asChild size="lg" className="w-full">
        <Link href="/">Go to the overview</Link>
      </Button>
    </Door>
  );
}
