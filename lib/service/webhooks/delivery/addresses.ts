import { BlockList, isIP } from "node:net";

/** A list for each family, since one list would match every IPv4 address against `::/3`. */
function listOf(family: "ipv4" | "ipv6", ranges: string): BlockList {
  const list = new BlockList();
  for (const [network = "", bits] of ranges.split(/\s+/).map((range) => range.split("/")))
    list.addSubnet(network, Number(bits), family);
  return list;
}

/** This host, private and shared networks, link-local, and what is reserved or multicast. */
const INTERNAL_V4 = listOf(
  "ipv4",
  `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24 192.0.2.0/24
  192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 224.0.0.0/3`,
);

/** All but global unicast, and the parts of that which are reserved or carry an IPv4 address. */
const INTERNAL_V6 = listOf("ipv6", "::/3 4000::/2 8000::/1 2001::/23 2001:db8::/32 2002::/16 3fff::/20");

export function isPublic(address: string): boolean {
  const family = address.includes("%") ? 0 : isIP(address);
  return family === 4 ? !INTERNAL_V4.check(address, "ipv4") : family === 6 && !INTERNAL_V6.check(address, "ipv6");
}

/** Without the brackets of an IPv6 address. */
export const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$/g, "");
