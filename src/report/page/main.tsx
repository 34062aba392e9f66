import { render } from 'preact';
import type { Overview } from '../../analysis/overview/overview';
import { unpackValues } from '../packing';
import { App } from './app';

const element = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;

render(<App overview={unpackValues(JSON.parse(element('data').textContent)) as Overview} />, element('page'));
