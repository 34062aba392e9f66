import { job, ROBOT, resource } from '../builders';
import { VOLUME } from '../fields/builders';

const granted = (principal, privilege) =>
  resource('volumes', { ...VOLUME, grants: [{ principal, privileges: [privilege] }] });

export const CASES = {
  'invalid-principal': [
    [
      'warning',
      'application id',
      job({ run_as: { service_principal_name: 'robot' } }),
      job({ run_as: ROBOT }),
      'service_principal_name: robot',
    ],
    [
      'warning',
      '`user_name`',
      ...['service_principal_name', 'user_name'].map((field) =>
        job({}, { permissions: [{ level: 'CAN_VIEW', [field]: 'a@example.com' }] }),
      ),
      'service_principal_name: ...',
    ],
  ],
  'admins-permission': [
    [
      'warning',
      'admins manage every job',
      ...['admins', 'users'].map((group_name) => job({}, { permissions: [{ level: 'CAN_MANAGE', group_name }] })),
      '- level: CAN_MANAGE',
    ],
  ],
  'invalid-grant': [
    [
      'warning',
      'account users',
      granted('users', 'READ_VOLUME'),
      granted('account users', 'READ_VOLUME'),
      '- principal: users',
    ],
    ['warning', 'SELECT does not apply', granted('a', 'SELECT'), granted('a', 'READ_VOLUME'), '- principal: a'],
  ],
};
