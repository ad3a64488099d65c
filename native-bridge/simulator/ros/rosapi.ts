import { z } from 'zod';
import type { Graph } from '../rosbridge/graph.ts';
import { Empty, string } from './inputs.ts';
import * as ros from './messages.ts';
import type { Robot } from './robot.ts';

/** ROS 2 leaves names such as `/spin/_action/status` out of its lists. */
const isListed = (name: string): boolean => !name.includes('/_');

/** ROS 1's rosapi finds servers by their topics, and names each one several times. */
const actionlibServers = (graph: Graph): string[] =>
  graph
    .advertised()
    .flatMap(({ name }) => /^.+(?=\/(goal|cancel|status|feedback|result)$)/.exec(name)?.[0] ?? []);

/** The services by which clients discover a robot. */
export function offerRosapi(graph: Graph, { model, quirks, now }: Robot): void {
  graph.addService('/rosapi/topics', Empty, () => {
    const listed = graph.advertised().filter(({ name }) => isListed(name));
    return { topics: listed.map(({ name }) => name), types: listed.map(({ type }) => type) };
  });
  graph.addService('/rosapi/topic_type', z.strictObject({ topic: string }), ({ topic }) => ({
    type: graph.advertised().find(({ name }) => name === topic)?.type ?? '',
  }));
  graph.addService('/rosapi/services', Empty, () => ({
    services: [...graph.services.keys()].filter(isListed),
  }));
  graph.addService('/rosapi/action_servers', Empty, () => ({
    action_servers: model.ros === 1 ? actionlibServers(graph) : [...graph.actions.keys()],
  }));
  graph.addService('/rosapi/get_time', Empty, () => ({ time: ros.time(now()) }));
  if (model.ros === 2) {
    const distro = quirks.has('humble') ? 'humble' : 'jazzy';
    graph.addService('/rosapi/get_ros_version', Empty, () => ({ version: 2, distro }));
  }
}
