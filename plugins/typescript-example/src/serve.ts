// The process's side of the protocol, which is the same for any provider.

import { rmSync, rmdirSync } from "node:fs";
import { join } from "node:path";

import * as grpc from "@grpc/grpc-js";
import { fromJSON } from "@grpc/proto-loader";
import { parse } from "protobufjs";

import proto from "../../../proto/capigen/provider/v1/provider.proto";
import type { DescribeResponse } from "../generated/capigen/provider/v1/DescribeResponse";
import type { GenerateRequest__Output } from "../generated/capigen/provider/v1/GenerateRequest";
import type { GenerateResponse } from "../generated/capigen/provider/v1/GenerateResponse";

const maxMessageSize = 64 * 1024 * 1024;

const controllerProto = `
  syntax = "proto3";
  package plugin;
  message Empty {}
  service GRPCController { rpc Shutdown(Empty) returns (Empty); }`;

/** Serves the host that started this process, until it is done or dead. */
export function serve(
  describe: () => DescribeResponse,
  generate: (request: GenerateRequest__Output) => GenerateResponse,
): void {
  const dir = process.env.PLUGIN_UNIX_SOCKET_DIR;
  if (process.env.CAPIGEN_PLUGIN !== "provider" || dir === undefined) {
    fail("this is a capigen provider, which capigen starts by itself");
  }
  const socket = join(dir, "provider");
  const exit = (): never => {
    try {
      rmSync(socket);
      rmdirSync(dir);
    } catch {
      // The host has removed them already.
    }
    process.exit(0);
  };
  process.stdin.on("end", exit).resume();

  const server = new grpc.Server({ "grpc.max_receive_message_length": maxMessageSize });
  server.addService(service(proto, "capigen.provider.v1.ProviderService"), {
    Describe: unary(describe),
    Generate: unary(generate),
  });
  server.addService(service(controllerProto, "plugin.GRPCController"), { Shutdown: unary(exit) });
  server.bindAsync(`unix:${socket}`, grpc.ServerCredentials.createInsecure(), (error): void => {
    if (error) {
      fail(`cannot listen on ${socket}: ${error.message}`);
    }
    console.log(`1|1|unix|${socket}|grpc`);
  });
}

function service(source: string, name: string): grpc.ServiceDefinition {
  // These options are those that the types in generated/ were made for.
  return fromJSON(parse(source).root.toJSON(), { enums: String, defaults: true })[name] as grpc.ServiceDefinition;
}

/** Makes a handler of a function. An exception fails that one call, with its stack. */
function unary<Request, Reply>(answer: (request: Request) => Reply): grpc.handleUnaryCall<Request, Reply> {
  return (call, done): void => {
    try {
      done(null, answer(call.request));
    } catch (error) {
      done({ code: grpc.status.INTERNAL, details: error instanceof Error ? error.stack : String(error) });
    }
  };
}

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}
