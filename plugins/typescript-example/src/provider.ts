// The provider for nimbus, a cloud that does not exist.

import starterFacts from "../example/facts.yaml";
import starterConfig from "../example/install-config.yaml";
import type { DescribeResponse } from "../generated/capigen/provider/v1/DescribeResponse";
import type { Diagnostic } from "../generated/capigen/provider/v1/Diagnostic";
import type { GenerateRequest__Output } from "../generated/capigen/provider/v1/GenerateRequest";
import type { GenerateResponse } from "../generated/capigen/provider/v1/GenerateResponse";
import type { Object as Manifest } from "../generated/capigen/provider/v1/Object";
import { version } from "../package.json";

// Anything may be absent, even what a schema requires: the host drops a value
// that it refuses, and still calls.
interface Pool {
  name?: string;
  replicas?: number;
  platform?: { nimbus?: { size?: string } };
  diskSetup?: unknown[];
  fencing?: object;
  management?: string;
}

interface InstallConfig {
  platform?: { nimbus?: { region?: string } };
  controlPlane: Pool;
  compute: Pool[];
  arbiter?: Pool;
  featureSet?: string;
  featureGates?: string[];
  osImageStream?: string;
}

interface Facts {
  nimbus?: { image?: string };
}

const defaultSize = "medium";

export function describe(): DescribeResponse {
  const section = (properties: object, required: string[] = []): Buffer =>
    encode({ type: "object", properties, required, additionalProperties: false });
  return {
    name: "nimbus",
    version,
    platformSchema: section({ region: { type: "string", description: "Region that holds the cluster." } }, ["region"]),
    poolSchema: section({
      size: { type: "string", enum: ["small", "medium", "large"], default: defaultSize, description: "Size of each machine." },
    }),
    factsSchema: section({ image: { type: "string", description: "The region's boot image." } }),
    releases: ["4.17", "4.18", "4.19", "4.20", "4.21", "4.22", "4.23", "5.0"],
    clusterApiKinds: ["NimbusCluster", "NimbusMachinePool"],
    machineApiKinds: ["MachineSet"],
    starterConfig,
    starterFacts,
  };
}

export function generate({ input }: GenerateRequest__Output): GenerateResponse {
  if (input === null) {
    throw new Error("the request has no input");
  }
  const config = JSON.parse(input.installConfig.toString()) as InstallConfig;
  const facts = JSON.parse(input.facts.toString()) as Facts;

  const diagnostics = check(config, facts);
  if (diagnostics.length > 0 || input.invalidConfigPaths.length > 0 || input.invalidFactsPaths.length > 0) {
    return { diagnostics };
  }
  const pools = [config.controlPlane, ...config.compute].map((pool): Manifest => {
    const name = `${input.infraId}-${pool.name ?? ""}`;
    const spec = { replicas: pool.replicas, size: sizeOf(pool), image: facts.nimbus?.image };
    return manifest(`machines/10_pool_${name}.yaml`, "NimbusMachinePool", name, spec);
  });
  const cluster = manifest("02_infra-cluster.yaml", "NimbusCluster", input.infraId, { region: config.platform?.nimbus?.region });
  const sets = config.compute.map((pool, i) => machineSet(input.infraId, pool, i, facts, streamLabel(config, input.release)));
  return { objects: [cluster, ...pools, ...sets] };
}

function check(config: InstallConfig, facts: Facts): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  if (sizeOf(config.controlPlane) === "small") {
    diagnostics.push({
      severity: "SEVERITY_ERROR",
      code: "invalid-value",
      path: "controlPlane.platform.nimbus.size",
      summary: "is too small for a control plane",
      hint: `use "${defaultSize}"`,
    });
  }
  if (!facts.nimbus?.image) {
    diagnostics.push({
      severity: "SEVERITY_ERROR",
      code: "missing-fact",
      path: "platform.nimbus.region",
      summary: "needs the fact nimbus.image",
      hint: "add to facts.yaml:\n  nimbus:\n    image: rhcos-10-2",
    });
  }
  for (const path of unsupported(config)) {
    diagnostics.push({ severity: "SEVERITY_ERROR", code: "not-supported", path, summary: "is not supported on platform nimbus" });
  }
  return diagnostics;
}

/** Returns the paths of the later releases' fields that would need other machines than these. */
function unsupported(config: InstallConfig): string[] {
  return [
    config.arbiter && "arbiter",
    config.controlPlane.fencing && "controlPlane.fencing",
    config.controlPlane.diskSetup?.length && "controlPlane.diskSetup",
    ...config.compute.map((pool, i) => pool.diskSetup?.length && `compute[${String(i)}].diskSetup`),
    config.controlPlane.management === "ClusterAPI" && "controlPlane.management",
    ...config.compute.map((pool, i) => pool.management === "ClusterAPI" && `compute[${String(i)}].management`),
  ].filter((path) => typeof path === "string");
}

/** The default operating system of each release that has the gate OSStreams, and whether that is on with no feature set. */
const osStreams: Partial<Record<string, { stream: string; onByDefault: boolean }>> = {
  "4.22": { stream: "rhel-9", onByDefault: false },
  "4.23": { stream: "rhel-9", onByDefault: true },
  "5.0": { stream: "rhel-10", onByDefault: true },
};

/** Returns the label that names the machines' operating system, or none while its gate is off. */
function streamLabel(config: InstallConfig, release: string): object {
  const defaults = osStreams[release];
  const inFeatureSet = Boolean(config.featureSet) || defaults?.onByDefault;
  const on = config.featureSet === "CustomNoUpgrade" ? config.featureGates?.includes("OSStreams=true") : inFeatureSet;
  return defaults && on ? { "machineconfiguration.openshift.io/osstream": config.osImageStream ?? defaults.stream } : {};
}

/** The host applies no default of a provider's, and lets "" stand for unset. */
function sizeOf(pool: Pool): string {
  return pool.platform?.nimbus?.size || defaultSize;
}

function manifest(file: string, kind: string, name: string, spec: object): Manifest {
  const apiVersion = "infrastructure.cluster.x-k8s.io/v1beta1";
  const metadata = { name, namespace: "openshift-cluster-api-guests" };
  return { path: `cluster-api/${file}`, json: encode({ apiVersion, kind, metadata, spec }) };
}

/** The host makes the pools of capigen.yaml from this set, with no more help. */
function machineSet(infraId: string, pool: Pool, index: number, facts: Facts, stream: object): Manifest {
  const role = pool.name ?? "";
  const name = `${infraId}-${role}`;
  const cluster = { "machine.openshift.io/cluster-api-cluster": infraId };
  const matchLabels = { ...cluster, "machine.openshift.io/cluster-api-machineset": name };
  const labels = {
    ...matchLabels,
    ...stream,
    "machine.openshift.io/cluster-api-machine-role": role,
    "machine.openshift.io/cluster-api-machine-type": role,
  };
  const value = {
    apiVersion: "machine.nimbus.example.com/v1",
    kind: "NimbusMachineProviderSpec",
    size: sizeOf(pool),
    image: facts.nimbus?.image,
    userDataSecret: { name: "worker-user-data" },
  };
  return {
    path: `openshift/99_openshift-cluster-api_worker-machineset-${String(index)}.yaml`,
    json: encode({
      apiVersion: "machine.openshift.io/v1beta1",
      kind: "MachineSet",
      metadata: { name, namespace: "openshift-machine-api", labels: { ...cluster, ...stream } },
      spec: { replicas: pool.replicas, selector: { matchLabels }, template: { metadata: { labels }, spec: { providerSpec: { value } } } },
    }),
  };
}

function encode(value: object): Buffer {
  return Buffer.from(JSON.stringify(value));
}
