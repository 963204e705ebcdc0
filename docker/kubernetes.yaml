# kubectl apply -f docker/kubernetes.yaml, once `image` names a copy that the cluster can pull.
# No pod starts without its Secret: kubectl create secret generic grove --from-file=token=FILE
apiVersion: apps/v1
kind: Deployment
metadata:
  name: grove
spec:
  selector:
    matchLabels: { app: grove }
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: { app: grove }
    spec:
      # Otherwise the Service below would set GROVE_PORT to a URL.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 30
      containers:
        - name: grove
          image: grove:1.2.0
          ports:
            - { name: http, containerPort: 8080 }
          env:
            - name: GROVE_TOKEN
              valueFrom:
                secretKeyRef: { name: grove, key: token }
          # Grove sizes its workers and its memory budget by the limits.
          resources:
            requests: { cpu: "1", memory: 1Gi }
            limits: { cpu: "2", memory: 1Gi }
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 3
          lifecycle:
            # Keeps serving until the Service has stopped sending requests here.
            preStop:
              sleep: { seconds: 5 }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
---
apiVersion: v1
kind: Service
metadata:
  name: grove
spec:
  selector: { app: grove }
  ports:
    - { name: http, port: 80, targetPort: http }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: grove
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: grove }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
